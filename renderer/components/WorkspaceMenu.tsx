import { Menu, Text, UnstyledButton } from '@mantine/core';
import { IconSelector } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import logo from '../../resources/icon.svg';
import { useAction, useApi } from '../api.ts';

export function WorkspaceMenu(): ReactNode {
  const { data } = useApi('workspace.info', undefined);
  const { run } = useAction();
  return (
    <Menu position="bottom-start" width={260} shadow="md">
      <Menu.Target>
        <UnstyledButton className="item" mb={8} px={6} aria-label={`Workspace: ${data?.name ?? ''}`}>
          <img src={logo} width={22} height={22} alt="" />
          <Text fw={600} truncate flex={1}>
            {data?.name}
          </Text>
          <IconSelector size={14} aria-hidden />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item onClick={() => run((call) => call('workspace.create', undefined))}>New workspace…</Menu.Item>
        <Menu.Item onClick={() => run((call) => call('workspace.open', {}))}>Open workspace…</Menu.Item>
        {data && data.recent.length > 0 && <Menu.Label>Recent</Menu.Label>}
        {data?.recent.map((path) => (
          <Menu.Item key={path} title={path} onClick={() => run((call) => call('workspace.open', { path }))}>
            {path.replace(/^.*[\\/]|\.stackpin$/g, '')}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
