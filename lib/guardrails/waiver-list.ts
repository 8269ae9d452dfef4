import { TerraformElement, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { isLedgerEntry } from '../core/ledger/ledger-entry';
import { OnePerStack, onePerStack } from '../core/one-per-stack';
import { addressOf, deferred } from '../core/references';
import { Waiver } from '../review/waivers';
import { SharedMark } from './shared-mark';

const ID = 'cdktf-safe-defaults-waivers';

const aboveStacks = new SharedMark<IConstruct, readonly Waiver[]>('waivers');

/** The JSON gives no path for the resource of a grant construct, so a waiver names it by its address. */
const placeOf = (scope: IConstruct): string =>
  isLedgerEntry(scope) ? deferred(() => addressOf(scope)) : scope.node.path;

/** Writes a stack's waivers into its JSON, so that the `lint` command honours them too. */
export class WaiverList extends TerraformElement {
  /** `scope` is a stack, or is in one. */
  public static addInStack(scope: IConstruct, rule: string, reason: string): void {
    WaiverList.of(scope).waivers.push({ rule, reason, scope: placeOf(scope) });
  }

  /** `scope` is an App, or another construct that holds stacks. */
  public static addAboveStacks(scope: IConstruct, rule: string, reason: string): void {
    aboveStacks.set(scope, [...(aboveStacks.get(scope) ?? []), { rule, reason, inheritedFrom: scope.node.path }]);
  }

  /** Makes sure that `stack` writes the waivers of the scopes above it. */
  public static inherit(stack: TerraformStack): void {
    if (stack.node.scopes.some((scope) => aboveStacks.get(scope))) WaiverList.of(stack);
  }

  private static readonly of: OnePerStack<WaiverList> = onePerStack(ID, (stack) => new WaiverList(stack, ID));

  private readonly waivers: Waiver[] = [];

  public override toTerraform(): unknown {
    const inherited = this.node.scopes.flatMap((scope) => aboveStacks.get(scope) ?? []);
    return { '//': { waivers: [...inherited, ...this.waivers] } };
  }
}
