export const bundlesApi = {};
