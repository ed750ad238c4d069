export const reportsApi = {};
export const reportsShellApi = {};
