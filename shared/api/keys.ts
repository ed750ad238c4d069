export const keysApi = {};
