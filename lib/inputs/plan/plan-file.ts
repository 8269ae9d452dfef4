// Reads `terraform show -json PLAN`: https://developer.hashicorp.com/terraform/internals/json-format
import { isDeepStrictEqual } from 'node:util';
import { isIndex, stepInto, stepsOf } from '../../model/attribute-path';
import { Action, Change, creates, remains } from '../../model/change';
import { Declaration, withoutKeys } from '../../model/declaration';
import { FileContents, InputFile } from '../../model/input';
import { descend, isObject, itemsOf, joined, objectOf, objectsOf, textOf, Values } from '../../model/json-values';
import { FactsByProvider, providerNameOf } from '../../model/provider-facts';
import { Resource, ResourceParts } from '../../model/resource';
import { Reading } from '../../model/settings';
import { Reference, Unknowns } from '../../model/unknowns';
import { shownObjects, StoredObject, typeOf } from '../state/stored-objects';
import { markedTexts, marks, sensitiveTextsOf, storedValues } from '../stored-values';
import { declaredPart, expressionAt, referencesOf } from './expressions';
import { Modules } from './modules';
import { Providers } from './providers';
import { Place, References } from './references';

type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

/** A no-op entry of `resource_changes`, for an object that the plan does not list. */
const unchanged = ({ address, type, module, values, sensitive }: StoredObject): Values => ({
  address,
  type,
  module_address: module,
  change: {
    actions: ['no-op'],
    before: values,
    after: values,
    before_sensitive: sensitive,
    after_sensitive: sensitive,
  },
});

const valueAt = (values: unknown, path: string): unknown => stepsOf(path).reduce(stepInto, values);

/** One plan, whose entries have been checked: see `kindOf`. */
export class PlanFile implements FileContents {
  public readonly file: InputFile;
  public readonly resources: Resource[] = [];
  public readonly changes: Change[] = [];
  private readonly entries: Values[];
  private readonly modules: Modules;
  private readonly providers: Providers;
  private readonly references: References;
  private readonly byAddress = new Map<string, Resource>();
  private readonly beingRead = new Set<Resource>();

  constructor(
    name: string,
    private readonly plan: Values,
    private readonly facts: FactsByProvider,
    private readonly unknowns: Unknowns,
    private readonly fileId: number,
  ) {
    this.modules = new Modules(objectOf(plan.configuration));
    this.providers = new Providers(plan, this.modules, facts, unknowns, fileId);
    this.references = new References(this.modules, (address) => this.byAddress.get(address));

    const planned = objectsOf(plan.resource_changes).filter(({ mode }) => mode !== 'ephemeral');
    const addresses = new Set(planned.map(({ address }) => address));
    const stored = new Map(
      [...shownObjects(descend(plan, ['prior_state', 'values']))].map((one) => [one.address, one]),
    );
    const leftOut = [...stored.values()].filter(({ address }) => !addresses.has(address));
    // In OpenTofu, and Terraform before 1.8, resources that are left out are the only sign of a partial plan.
    const partial = plan.complete === false || leftOut.some(({ type }) => !type.startsWith('data.'));
    this.file = { name, kind: 'plan', errored: plan.errored === true, partial };
    this.entries = [...planned, ...leftOut.map(unchanged)];
    for (const entry of this.entries) this.add(entry, stored.get(textOf(entry.address)));
  }

  public declarations(): Declaration[] {
    return this.modules.declarations;
  }

  public sensitiveTexts(): string[] {
    const variables = Object.entries(objectOf(descend(this.plan, ['configuration', 'root_module', 'variables'])));
    const details = this.entries.map(({ change }) => objectOf(change));
    return joined([
      ...variables.map(([name, variable]) => [
        ...markedTexts(descend(this.plan.variables, [name, 'value']), objectOf(variable).sensitive === true),
      ]),
      ...details.map((detail) => sensitiveTextsOf(detail.before, detail.before_sensitive)),
      ...details.map((detail) => sensitiveTextsOf(detail.after, detail.after_sensitive)),
    ]);
  }

  private add(entry: Values, stored: StoredObject | undefined): void {
    const [address, type, detail] = [textOf(entry.address), typeOf(entry), objectOf(entry.change)];
    const [block, module] = [withoutKeys(address), textOf(entry.module_address)];
    const configured = this.modules.block(block);
    const declaration = configured?.declaration ?? this.modules.removed(block, type);
    const body = configured?.body ?? {};
    const change = type.startsWith('data.') ? undefined : changeOf(entry, block, stored);
    const parts: ResourceParts = {
      address,
      declaration,
      file: this.file,
      provider: this.providers.of(body.provider_config_key, type),
      imported: change?.importing,
      exists: change ? !creates(change) : stored !== undefined,
      change,
    };
    const isSensitive = (path: string): boolean =>
      marks(detail.before_sensitive, path) || marks(detail.after_sensitive, path);
    if (change) {
      this.changes.push(change);
      const values = (): Values => storedValues(detail.before);
      if (isObject(detail.before) || !remains(change))
        change.before = new Resource(parts, { unknowns: this.unknowns, values, isSensitive });
      change.subject = change.before!;
      if (!remains(change)) return;
    }

    const key = address.slice(
      address.endsWith(']') ? module.length + address.slice(module.length).indexOf('[') : address.length,
    );
    const reading = this.readingAfter(detail, { module, body, key }, type, isSensitive);
    const after = new Resource(parts, reading);
    const declared = (): Values => declaredPart([after.values], [objectOf(body.expressions)])[0];
    // A data source keeps the values that the provider filled in, because those are its purpose.
    const resource = change && body.expressions ? new Resource(parts, { ...reading, values: declared }) : after;
    if (change) change.subject = change.after = after;
    this.resources.push(resource);
    declaration.instances.push(resource);
    this.byAddress.set(address, resource);
  }

  private readingAfter(detail: Values, place: Place, type: string, isSensitive: Reading['isSensitive']): Reading {
    const expressionOf = (path: string): ReturnType<typeof expressionAt> => expressionAt(place.body.expressions, path);
    const fill = (path: string): unknown => {
      const { expression, isWider } = expressionOf(path) ?? {};
      const reference = isWider ? undefined : this.references.follow(expression, place);
      return (reference && this.valueOf(reference, type, path)) ?? this.unknowns.unique();
    };
    return {
      unknowns: this.unknowns,
      values: () => storedValues(detail.after, detail.after_unknown, fill),
      references: (path) => {
        const { expression, isWider = true } = expressionOf(path) ?? {};
        const only = this.references.follow(expression, place);
        if (only) return { found: [only], complete: !isWider };
        return {
          found: referencesOf(expression).length > 1 ? this.references.followEach(expression, place) : [],
          complete: false,
        };
      },
      isSensitive,
      written: (path) => {
        if (!place.body.expressions) return valueAt(detail.after, path) ?? undefined;
        const { expression } = expressionOf(path) ?? {};
        return (
          expression &&
          ('constant_value' in expression ? (expression.constant_value ?? undefined) : this.unknowns.unique())
        );
      },
      isInferred: (path) => marks(detail.after_unknown, path),
      // Where an expression is null, a plan has what the provider read back.
      mayBeFilledIn: (path) => {
        const value = valueAt(detail.after, path) ?? undefined;
        if (value === undefined || 'constant_value' in (expressionOf(path)?.expression ?? {})) return false;
        return isDeepStrictEqual(value, valueAt(detail.before, path));
      },
    };
  }

  /**
   * What stands in for an unknown value that has one reference. A plan does not show whether a template surrounds it,
   * so this trusts only an identifier of the same provider's resources, which is hardly ever part of a longer text.
   */
  private valueOf({ resource, attribute }: Reference, type: string, path: string): unknown {
    const facts = this.facts.get(providerNameOf(type));
    const usedAs = stepsOf(path).findLast((step) => !isIndex(step))!;
    if (!facts || providerNameOf(resource.type) !== facts.name || usedAs.endsWith('_path')) return undefined;
    if (attribute !== undefined && !facts.identifiers.includes(attribute)) return undefined;
    if (!this.beingRead.has(resource) && this.beingRead.size < MOST_FOLLOWED) {
      this.beingRead.add(resource);
      const value = facts.referenceValue?.(resource, attribute, usedAs);
      this.beingRead.delete(resource);
      if (value !== undefined) return value ?? undefined;
    }
    const label = `${resource.address}.${attribute ?? 'id'}`;
    return this.unknowns.mark(`${this.fileId} ${label}`, label, () => ({ resource, attribute }));
  }
}

/** A name is built from a few others at most, so a longer chain of references is not followed. */
const MOST_FOLLOWED = 10;

function changeOf(entry: Values, block: string, stored: StoredObject | undefined): Mutable<Change> {
  const detail = objectOf(entry.change);
  const deposed = textOf(entry.deposed) !== '';
  // Only the first step of each path: the later ones can be keys of a sensitive map.
  const replacePaths = itemsOf(detail.replace_paths).map((path) => textOf(itemsOf(path)[0]));
  const change: Omit<Change, 'subject'> = {
    address: textOf(entry.address),
    type: textOf(entry.type),
    module: textOf(entry.module_address),
    block,
    actions: detail.actions as Action[],
    importing: isObject(detail.importing),
    deposed,
    previousAddress: textOf(entry.previous_address) || undefined,
    actionReason: textOf(entry.action_reason) || undefined,
    replacePaths: [...new Set(replacePaths)],
    stateDependencies: deposed ? [] : (stored?.dependencies ?? []),
  };
  return change as Mutable<Change>;
}
