// `prevent_destroy` is written in the block that it protects, so it is gone when that block is renamed or removed.
// A guard is a `terraform_data` beside the resource, which stays behind and makes Terraform refuse such a plan.
import { Catalogue, lossOf } from '../../model/catalogue';
import { Resource } from '../../model/resource';
import { Rule } from '../../model/rule';
import { shared } from '../rule';

/** The `input` that identifies a hand-written guard. */
const BY_HAND = 'protection';

/** Whether it has the guard that `protect` and the constructs add, even one that `deletionProtection` turns off. */
const hasOwnGuard = ({ type, declaration }: Resource): boolean =>
  declaration.waitsFor.some(({ type: other, instances: [guard] }) => {
    if (other !== 'terraform_data' || guard?.text('triggers_replace') !== type) return false;
    return guard.flag('input') === false || guard.provider.alias !== undefined;
  });

/** The blocks with a hand-written guard. Replacing one changes its ID, and so would replace the protected guard. */
const guardedByHand = shared((input) => {
  const guards = input
    .ofType('terraform_data')
    .filter((guard) => guard.text('input') === BY_HAND)
    .filter((guard) => guard.file.kind !== 'configuration' || guard.preventsDestroy);
  // Where `for_each` names a resource, an ID cannot always be traced to one instance, so this goes by blocks.
  return new Set(guards.flatMap(({ declaration }) => declaration.waitsFor));
});

function fixFor({ file, declaration, address }: Resource, construct: string | undefined): string {
  const name = declaration.address.split('.').slice(-2).join('.');
  const id = address.endsWith(']') ? `the id of each instance of ${name}` : `${name}.id`;
  const inCdktf = `call protect(resource) or protect(stack)${construct ? `, or use ${construct}` : ''}`;
  const byHand = `add a terraform_data with input = "${BY_HAND}", triggers_replace = ${id}, and prevent_destroy`;
  return file.kind === 'configuration'
    ? `In TypeScript, ${inCdktf}. Otherwise, ${byHand}.`
    : `In HCL, ${byHand}. In cdktf, ${inCdktf}.`;
}

/** The rule for one platform. `constructs` names the construct that protects a type, where the library has one. */
export const unprotectedData = (catalogue: Catalogue, constructs: Readonly<Record<string, string>> = {}): Rule => ({
  level: 'warning',
  stoppedByCheckPlan: true,
  *check(input) {
    for (const resource of input.ofType(...[...catalogue].flatMap(([type, { loses }]) => (loses ? type : [])))) {
      const loss = lossOf(catalogue, resource.type, resource.values);
      if (!loss || hasOwnGuard(resource) || guardedByHand(input).has(resource.declaration)) continue;
      const cause = resource.preventsDestroy
        ? 'Renaming or removing its block also removes prevent_destroy, so nothing then stops a plan from deleting it'
        : resource.file.kind === 'configuration'
          ? 'Nothing stops a plan from deleting or replacing it'
          : 'Nothing stops a rename or a removal of its block from deleting it, not even prevent_destroy';
      yield { resource, message: `${cause}. That loses ${loss}.`, fix: fixFor(resource, constructs[resource.type]) };
    }
  },
});
