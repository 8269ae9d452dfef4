import { Right } from '../../model/access-facts';
import { Input } from '../../model/input';
import { Holding, Principal } from './graph';
import { Holder } from './holders';
import { PlatformAccess } from './platform-access';

/** How a report prints a value that only the apply will know. */
export const NOT_KNOWN = '(not known yet)';

/** Some rights, and all who gain, lose or have exactly those. */
export interface Entry {
  readonly verb: 'gains' | 'loses' | 'has';
  /** The provider's name. */
  readonly platform: string;
  readonly rights: readonly Holding[];
  readonly holders: readonly Holder[];
  /** What these holders also need before they can use the rights, and is not declared for them. */
  readonly lacks: readonly Right[];
}

export interface AccessReport {
  readonly entries: readonly Entry[];
  /** False if there were too many memberships to follow them all. */
  readonly complete: boolean;
  /** Makes a text from the input printable: unknown values are spelled out, and sensitive ones removed. */
  show(text: string): string;
  /** Names the principal's account, where the input has several. */
  accountOf(principal: Principal): string | undefined;
}

export function reportOf(entries: readonly Entry[], accesses: readonly PlatformAccess[], input: Input): AccessReport {
  // The key of an account may hold sensitive values, so its label is the first provider block that reaches it.
  const labels = new Map<string | undefined, string>([[undefined, 'an account that the plan does not name']]);
  for (const { account, provider, file } of input.resources) {
    if (!labels.has(account))
      labels.set(account, input.files.length > 1 ? `${provider.key} of ${file.name}` : provider.key);
  }
  const inSeveralAccounts = new Set(
    accesses
      .map(({ principals }) => principals.all)
      .flatMap((all) => (all.some(({ account }) => account !== all[0].account) ? all : [])),
  );
  const shown = new Map<string, string>();
  return {
    entries,
    complete: accesses.every(({ allowance }) => !allowance.ranOut),
    show(text) {
      if (!shown.has(text)) shown.set(text, input.show(text).replaceAll('${...}', NOT_KNOWN));
      return shown.get(text)!;
    },
    accountOf: (principal) => (inSeveralAccounts.has(principal) ? labels.get(principal.account) : undefined),
  };
}
