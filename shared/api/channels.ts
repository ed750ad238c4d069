export const CHANNELS = { call: 'stackpin:call', event: 'stackpin:event', drop: 'stackpin:drop' } as const;
