/** The regular English plural of a noun in lower case: tables, policies, gateways. */
export const plural = (noun: string): string => `${noun.replace(/(?<![aeiou])y$/, 'ie')}s`;
