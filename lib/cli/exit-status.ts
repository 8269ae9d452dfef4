export const EXIT = { clean: 0, errorsFound: 1, badInput: 2, crash: 3 } as const;
