import { once } from 'node:events';
import { expect, openApp, test } from './fixtures.ts';

test('a kill during a labelling pass loses no label, note or skip', async ({ home }) => {
  const itemOf = ({ page }) => page.getByRole('region', { name: 'Record to label' });
  async function showQueues(app) {
    await app.go('Review');
    await app.page.getByText('Queues', { exact: true }).click();
  }

  const first = await openApp(home);
  const { run } = await first.call('bundles.openExample');
  await showQueues(first);
  await first.page.getByLabel('Your name').fill('first');
  await first.button('Label boundary cases').click();
  await expect(itemOf(first)).toHaveAttribute('data-record');
  async function press(key) {
    const record = await itemOf(first).getAttribute('data-record');
    await first.page.keyboard.press(key);
    await expect(itemOf(first)).not.toHaveAttribute('data-record', record);
    return Number(record);
  }
  await press('s');
  const labelled = [await press('1'), await press('2')];
  await first.page.keyboard.press('n');
  await first.page.keyboard.type('a close call\n');
  labelled.push(await press('3'));
  const place = await itemOf(first).getAttribute('data-record');
  first.electron.process().kill('SIGKILL');
  await once(first.electron.process(), 'exit');

  const second = await openApp(home);
  const records = await Promise.all(labelled.map((record) => second.call('records.get', { run, record })));
  expect(records.map(({ history }) => history)).toMatchObject([
    [{ annotator: 'first', label: 'repair' }],
    [{ annotator: 'first', label: 'minimal_acknowledgment' }],
    [{ annotator: 'first', label: 'no_action', note: 'a close call' }],
  ]);
  await showQueues(second);
  await second.page.getByLabel('Your name').fill('first');
  await second.button('Label boundary cases').click();
  await expect(second.page.getByText(/^3 of \d+$/)).toBeVisible();
  await expect(itemOf(second)).toHaveAttribute('data-record', place);
  await second.close();
});
