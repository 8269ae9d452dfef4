import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Catalogue } from '../model/catalogue';
import { refuse } from './errors';
import { handOver } from './hand-over';
import { literal } from './literal';
import { flag, text } from './props';
import { Protection, ProtectionProps } from './protection/protection';
import { relocate } from './relocation';
import { StackBlocks } from './stack-blocks';

export type { ProtectionProps };

export interface AdoptionProps {
  /**
   * The construct's former path below the stack, such as `'Sales/orders'`. Its resources move to their new addresses in
   * state, and nothing is destroyed. It may also be the path of a raw resource that the construct replaces.
   * @default - the construct has not moved
   */
  readonly movedFrom?: string;
  /**
   * The provider's ID of an object that exists already, to import in place of creating one.
   * @default - the object is created
   */
  readonly importId?: string;
  /**
   * Drops the construct's resources from this stack's state and leaves the objects as they are, so that another stack
   * can import them. Apply once, and then remove the construct.
   * @default false
   */
  readonly handOver?: boolean;
}

/**
 * Emits the `moved`, `import` and `removed` blocks of a construct. If `deletionProtection` is set, the main resource
 * and its containers (from `types`) each get a guard: see `protection/guards.ts`.
 */
export function adopt(
  scope: Construct,
  main: TerraformResource,
  props: AdoptionProps & ProtectionProps,
  types: Catalogue = new Map(),
): void {
  const { movedFrom, importId, deletionProtection } = props;
  const leaves = flag(scope, 'handOver', props.handOver, false);
  if (leaves && (movedFrom ?? importId) !== undefined) {
    const other = movedFrom === undefined ? 'importId' : 'movedFrom';
    refuse(scope, 'handOver', true, `it cannot be combined with ${other}; first apply ${other}, then remove it`);
  }
  if (leaves) handOver(scope);
  if (movedFrom !== undefined) relocate(scope, movedFrom);
  if (importId !== undefined) {
    const id = literal(text(scope, 'importId', importId));
    StackBlocks.of(scope).importInto(main, () => id);
  }
  if (deletionProtection === undefined) return;
  const protection = Protection.of(scope, types);
  protection.set(main, deletionProtection);
  if (leaves) protection.release(main);
}
