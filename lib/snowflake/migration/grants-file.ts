// Generates grants.ts, with only the helpers that it uses, so that it compiles under noUnusedLocals.
import { sortedOnce } from '../../model/sorted-once';
import { groupBy } from '../../model/multimap';
import { Migration, needsCurrentProvider, providerLabelsOf } from './migration';
import { stringLiteral } from '../../model/quoting';
import { LIBRARY, Statement, Statements } from './statements';

const HEADER =
  '// Written by `cdktf-safe-defaults migrate-grants`, and yours to edit. Read REVIEW.md before you apply it.';

const providersProp = (labels: readonly string[]): string => `
  /**
   * The providers that held grants besides the default one, as the old state names them.
   * @default - the stack's Snowflake provider with that alias, which must be declared first
   */
  readonly providers?: {
${labels.map((label) => `    readonly ${stringLiteral(label)}?: TerraformProvider;`).join('\n')}
  };`;

const providersField = (labels: readonly string[]): string => `
    this.providers = {
${labels
  .map(stringLiteral)
  .map((label) => `      ${label}: props.providers?.[${label}] ?? this.providerWithAlias(${label}),`)
  .join('\n')}
    };`;

const IMPORT_BLOCKS = `/** cdktf's own \`importFrom\` starts Terraform once for each resource. */
class ImportBlocks extends TerraformElement {
  public readonly blocks: object[] = [];

  public override toTerraform(): object {
    return this.blocks.length > 0 ? { import: this.blocks } : {};
  }
}`;

const ADOPT = `  /** The resource's ID becomes its address, which therefore stays when this construct is renamed or moved. */
  private adopt(resource: TerraformResource, id: string): void {
    resource.overrideLogicalId(resource.node.id);
    const to = \`\${resource.terraformResourceType}.\${resource.node.id}\`;
    if (this.importExisting) this.imports.blocks.push({ to, id, provider: resource.provider?.fqn });
  }`;

const RAISE_PROVIDER = `
    // The provider version that the bindings pin gets some of these grants wrong.
    useCurrentProviders(TerraformStack.of(this));`;

const ROLE = `  private role(id: string): TerraformResource {
    return this.node.findChild(id) as TerraformResource;
  }`;

const PROVIDER_WITH_ALIAS = `  private providerWithAlias(alias: string): TerraformProvider {
    const providers = TerraformStack.of(this).allProviders();
    const provider = providers.find((each) => each.terraformResourceType === 'snowflake' && each.alias === alias);
    if (provider) return provider;
    throw new Error(
      \`\${this.node.path}: no Snowflake provider has the alias "\${alias}"; declare it first, or pass it in providers\`,
    );
  }`;

const isConstruct = ({ uses }: Statement): boolean => uses[1] === LIBRARY;

function method([name, statements]: [string, Statement[]]): string {
  const start = isConstruct(statements[0]) ? '    const { importExisting } = this;\n' : '';
  return `  private ${name}(): void {\n${start}${statements.map(({ text }) => text).join('\n')}\n  }`;
}

function importLines(uses: Statement['uses'][]): string {
  const byModule = groupBy(uses, ([, module]) => module);
  return [...byModule.keys()]
    .sort()
    .map(
      (module) => `import { ${sortedOnce(byModule.get(module)!.map(([name]) => name)).join(', ')} } from '${module}';`,
    )
    .join('\n');
}

export function grantsFile(migration: Migration): string {
  const statements = new Statements(migration);
  const sections = Object.entries({
    declareRoles: statements.roles(),
    grantRoles: statements.memberships(),
    grantPrivileges: statements.privileges(),
    grantOwnership: statements.ownership(),
    grantToShares: statements.shares(),
    grantWhatConstructsRefuse: statements.otherBindings(),
  }).filter(([, section]) => section.length > 0);
  const all = sections.flatMap(([, section]) => section);
  const labels = providerLabelsOf(migration);
  const [hasProviders, hasBindings] = [labels.length > 0, !all.every(isConstruct)];
  const raisesProvider = needsCurrentProvider(migration);
  const fromCdktf = [
    ...(hasProviders ? ['TerraformProvider'] : []),
    ...(hasProviders || raisesProvider ? ['TerraformStack'] : []),
    ...(hasBindings ? ['TerraformElement', 'TerraformResource'] : []),
  ];
  const uses = [
    ...all.map((each) => each.uses),
    ...fromCdktf.map((name) => [name, 'cdktf'] as const),
    ...(raisesProvider ? [['useCurrentProviders', 'cdktf-safe-defaults'] as const] : []),
    ['Construct', 'constructs'] as const,
  ];

  const fields = [
    '  public readonly importExisting: boolean;',
    hasProviders && "  private readonly providers: Required<NonNullable<MigratedGrantsProps['providers']>>;",
    hasBindings && "  private readonly imports = new ImportBlocks(this, 'imports');",
  ];
  const constructor = `  constructor(scope: Construct, id: string, props: MigratedGrantsProps = {}) {
    super(scope, id);${raisesProvider ? RAISE_PROVIDER : ''}
    this.importExisting = props.importExisting ?? true;${hasProviders ? providersField(labels) : ''}
${sections.map(([name]) => `    this.${name}();\n`).join('')}  }`;
  const members = [
    fields.filter(Boolean).join('\n'),
    constructor,
    ...sections.map(method),
    hasBindings && ADOPT,
    all.some(({ waitsForRole }) => waitsForRole) && ROLE,
    hasProviders && PROVIDER_WITH_ALIAS,
  ];
  const parts = [
    `${HEADER}\n${importLines(uses)}`,
    `export interface MigratedGrantsProps {
  /**
   * Emits an import for each resource. Set it to false once they are applied; no address changes.
   * @default true
   */
  readonly importExisting?: boolean;${hasProviders ? providersProp(labels) : ''}
}`,
    hasBindings && IMPORT_BLOCKS,
    `/** The roles and grants that the legacy Snowflake resources held. */
export class MigratedGrants extends Construct {\n${members.filter(Boolean).join('\n\n')}\n}`,
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
