import { TerraformResource, TerraformStack, Token } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from './companion';
import { refuse } from './errors';
import { literal } from './literal';
import { text } from './props';
import { addressOf } from './references';
import { StackBlocks } from './stack-blocks';

export interface AdoptionProps {
  /**
   * The construct's former path below the stack, such as `'Sales/orders'`. Everything in it moves in state, and
   * nothing is destroyed. It also works for the path of a raw resource.
   * @default - the construct has not moved
   */
  readonly movedFrom?: string;
  /**
   * The provider's ID of an object that exists already, to import in place of creating one.
   * @default - the object is created
   */
  readonly importId?: string;
}

export interface ProtectionProps {
  /**
   * Refuses any plan that would delete or replace it, also after the construct is renamed or removed.
   * To delete on purpose, set it to false and apply, then remove the construct.
   * @default true
   */
  readonly deletionProtection?: boolean;
}

/** The logical ID that the main resource had at `path`, by the stack's own naming. */
function logicalIdAt(scope: Construct, main: TerraformResource, path: string): string {
  const stack = TerraformStack.of(scope);
  const ids = text(scope, 'movedFrom', path).replace(/^\.\//, '').split('/');
  const isAddress = path.startsWith(`${main.terraformResourceType}.`);
  if (Token.isUnresolved(path) || isAddress || ids.includes('') || ids.every((id) => id === 'Default')) {
    refuse(scope, 'movedFrom', path, 'give the former path below the stack as plain text, such as "Sales/orders"');
  }
  // Messages show paths with the stack in front, and a move from a wrong path does nothing.
  if (path.startsWith(`${stack.node.id}/`)) {
    const fix = `leave out the stack's ID, or write "./${path}" if a construct below the stack had that ID too`;
    refuse(scope, 'movedFrom', path, fix);
  }
  const detached = ids.reduce((parent, id) => new Construct(parent, id), undefined as unknown as Construct);
  if (`${stack.node.path}/${detached.node.path}` === scope.node.path) {
    refuse(scope, 'movedFrom', path, 'that is its present path; give the former one, or leave movedFrom out');
  }
  return stack.getLogicalId(detached.node);
}

/**
 * Emits the `moved` and `import` blocks of a construct. Call it last, once every companion is there.
 * With `deletionProtection` true or false, the main resource also enters the stack's deletion guard.
 */
export function adopt(scope: Construct, main: TerraformResource, props: AdoptionProps & ProtectionProps): void {
  const blocks = StackBlocks.of(scope);
  const { movedFrom, importId, deletionProtection } = props;
  const formerId = movedFrom === undefined ? undefined : logicalIdAt(scope, main, movedFrom);
  const formerAddress = formerId && `${main.terraformResourceType}.${formerId}`;
  if (formerAddress) {
    blocks.move(() => ({ from: formerAddress, to: addressOf(main) }));
    for (const child of scope.node.children) {
      if (!(child instanceof Companion)) continue;
      blocks.move(() => ({
        from: `${child.terraformResourceType}.${formerId}_${child.node.id}`,
        to: addressOf(child),
      }));
    }
  }
  if (importId !== undefined) {
    const id = literal(text(scope, 'importId', importId));
    blocks.importInto(main, () => id);
  }
  if (deletionProtection !== undefined)
    blocks.guard.add({ resource: main, guarded: deletionProtection, formerAddress });
}
