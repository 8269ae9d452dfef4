import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { refuse, refuseProblems } from '../../core/errors';
import { literal } from '../../core/literal';
import { checkProps, isKnown, listOf } from '../../core/props';
import { expressionOf } from '../../core/references';
import { CommonProps } from '../../core/safe-construct';
import { readProps } from '../../inputs/props';
import { propName } from '../../model/prop-name';
import { ACL_OBJECTS, AclProblem, aclProblems, OWNER, PIPELINE_LEVELS } from '../facts/acl';
import { AccessList, ACL_ATTRIBUTES, AclRequest } from './access-list';
import { ByGroup, ByServicePrincipal, ByUser, namedIn, PRINCIPAL_PROPS } from './grantee';
import { lowerCased } from './lower-case';
import { aclSpelling } from './stored-user-name';

/** `'CAN_VIEW'`, `'CAN_RUN'` or `'CAN_MANAGE'`. */
export type PipelineLevel = (typeof PIPELINE_LEVELS)[number];
/** A user or a service principal. A group cannot own a pipeline. */
export type PipelineOwner = ByUser | ByServicePrincipal;
export type PipelineAccess = (PipelineOwner | ByGroup) & {
  /** A token needs a cast to `PipelineLevel`. */
  readonly level: PipelineLevel;
};

type Wish = Pick<AclRequest, 'kind' | 'name' | 'level'>;

const ID = 'permissions';
const ACCESS_PROPS = { ...PRINCIPAL_PROPS, level: true };

const placeOf = (entry: number): string => (entry === 0 ? 'owner' : `access[${entry - 1}]`);

function wishesOf(scope: Construct, owner: PipelineOwner, access?: readonly PipelineAccess[]): Wish[] {
  const wishOf = (place: string, principal: object, level: string): Wish => {
    const { prop, name } = namedIn(scope, place, principal);
    return { kind: PRINCIPAL_PROPS[prop], name, level };
  };
  if (typeof owner !== 'object' || owner === null)
    refuse(scope, 'owner', owner, 'pass { servicePrincipal } or { user }');
  checkProps(scope, 'owner', owner, PRINCIPAL_PROPS);
  const wishes = [wishOf('owner', owner, OWNER)];
  for (const item of listOf(scope, 'access', access)) {
    const place = placeOf(wishes.length);
    checkProps(scope, place, item, ACCESS_PROPS);
    if (typeof item.level !== 'string' || literal(item.level) !== item.level) {
      refuse(scope, `${place}.level`, item.level, `use one of ${PIPELINE_LEVELS.join(', ')}`);
    }
    wishes.push(wishOf(place, item, item.level));
  }
  return wishes;
}

function check(scope: Construct, wishes: readonly Wish[]): void {
  const entries = wishes.map(({ kind, name, level }) => ({
    [ACL_ATTRIBUTES[kind]]: literal(kind === 'group' ? name : lowerCased(name)),
    permission_level: level,
  }));
  const refuseFirst = ([problem]: AclProblem[]): [] => {
    if (!problem) return [];
    const prop = problem.entryAttribute === 'permission_level' ? 'level' : propName(wishes[problem.entry!].kind);
    refuseProblems(scope, [{ ...problem, attribute: `${placeOf(problem.entry!)}.${prop}` }]);
    return [];
  };
  refuseFirst(aclProblems(readProps({ pipeline_id: 'any', access_control: entries })));

  // Two reads of one attribute are two tokens, so only synth can tell that they are one principal.
  const hasRival = (wish: Wish): boolean =>
    !isKnown(wish.name) && wishes.some((other) => other !== wish && other.kind === wish.kind);
  if (!wishes.some(hasRival)) return;
  scope.node.addValidation({
    validate() {
      const problems = aclProblems(readProps({ access_control: expressionOf(scope, entries, true) }));
      return refuseFirst(problems.filter(({ kind }) => kind === 'duplicate-principal'));
    },
  });
}

interface PermissionsProps extends CommonProps {
  readonly pipelineId: string;
  readonly owner: PipelineOwner;
  readonly access?: readonly PipelineAccess[];
}

/** The whole ACL of an `OwnedPipeline`, to which an `ObjectAccess` can add. */
export class PipelinePermissions extends Companion {
  /** The permissions beside `pipeline`, if it is an `OwnedPipeline`'s. */
  public static of(pipeline: TerraformResource | undefined): PipelinePermissions | undefined {
    const permissions = pipeline?.node.id === 'Default' ? pipeline.node.scope!.node.tryFindChild(ID) : undefined;
    return permissions instanceof PipelinePermissions ? permissions : undefined;
  }

  public readonly list = new AccessList(ACL_OBJECTS.pipeline_id, false);

  constructor(scope: Construct, { pipelineId, owner, access, ...common }: PermissionsProps) {
    super(scope, ID, {
      type: 'databricks_permissions',
      providerName: 'databricks',
      attributes: { pipeline_id: pipelineId },
      ...common,
    });
    const wishes = wishesOf(scope, owner, access);
    check(scope, wishes);
    for (const wish of wishes)
      this.list.requests.push({ ...wish, scope, spelling: aclSpelling(scope, wish.kind, wish.name, common) });
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return { ...super.synthesizeAttributes(), access_control: this.list.accessControl };
  }

  // An `ObjectAccess` writes a principal's name as text, so the ACL needs an explicit dependency on its resource.
  public override get terraformMetaArguments(): Record<string, unknown> {
    const metaArguments = super.terraformMetaArguments;
    if (!this.list.mayOverlap) return metaArguments;
    return { ...metaArguments, dependsOn: [...new Set([...(this.dependsOn ?? []), ...this.list.prerequisites])] };
  }
}
