// Derives provider schemas from a prebuilt @cdktf/provider-* package. Its inline source maps hold the
// generated TypeScript, the only place that says which optional attributes are computed.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export type CtyType = 'string' | 'number' | 'bool' | ['list' | 'set' | 'map', CtyType];
export type Nesting = 'single' | 'list' | 'set' | 'map';
export type SchemaKind = 'provider' | 'resource' | 'data';

export interface Field {
  readonly name: string;
  readonly required: boolean;
  readonly optional: boolean;
  readonly computed: boolean;
  /** Exactly one of `type` and `nested` is set. */
  readonly type?: CtyType;
  readonly nested?: {
    readonly fields: Schema;
    readonly nesting: Nesting;
    /** A block, as opposed to a nested attribute. */
    readonly block: boolean;
    /** 0 is no limit. */
    readonly maxItems: number;
  };
}
export type Schema = readonly Field[];

type Declarations = ReadonlyMap<string, string>;

const MEMBER = /^ {2}\/\/ (\S+) - computed: (\w+), optional: (\w+), required: (\w+)$/m;
const PRIMITIVES: Record<string, CtyType | undefined> = { string: 'string', number: 'number', boolean: 'bool' };
const derived = new Map<string, Schema | undefined>();

/** The schema of a type, or of the provider block. Undefined for a type that the bindings lack. */
export function schemaOf(provider: string, kind: SchemaKind, type = provider): Schema | undefined {
  const key = `${kind} ${type}`;
  if (!derived.has(key)) derived.set(key, derive(provider, kind, type));
  return derived.get(key);
}

function derive(provider: string, kind: SchemaKind, type: string): Schema | undefined {
  const lib = join(dirname(require.resolve(`@cdktf/provider-${provider}/package.json`)), 'lib');
  const base = { provider: 'provider', data: `data_${type}`, resource: type.slice(provider.length + 1) }[kind];
  // A name that clashes with a reserved word or with another class gets a suffix.
  for (const suffix of ['', '-resource', '-a']) {
    const folder = join(lib, base.replaceAll('_', '-') + suffix);
    if (!existsSync(folder)) continue;
    const declarations = declarationsOf(folder);
    for (const [className, text] of declarations) {
      if (!text.includes(`tfResourceType = "${type}"`)) continue;
      return fieldsOf(declarations, className, text.match(/id: string, config: (\w+)/)![1]);
    }
  }
  return undefined;
}

function typeScriptOf(file: string): string {
  const js = readFileSync(file, 'latin1');
  const map = Buffer.from(js.slice(js.lastIndexOf(';base64,') + ';base64,'.length), 'base64');
  return JSON.parse(map.toString()).sourcesContent[0];
}

/** Every exported class, interface and function of one generated folder, by name. */
function declarationsOf(folder: string): Declarations {
  const texts = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('.js'))
    .flatMap((file) =>
      typeScriptOf(join(folder, file))
        .split(/^export (?:class|interface|function) /m)
        .slice(1),
    );
  return new Map(texts.map((text) => [text.match(/^\w+/)![0], text]));
}

const mapperName = (struct: string) => `${struct[0].toLowerCase()}${struct.slice(1)}ToHclTerraform`;

/** 'stringList' or 'StringMapList' as a cty type; `isSet` is about the outermost list. */
function ctyType(name: string, isSet = false): CtyType {
  const [, inner, outer] = name.match(/^(.+)(List|Map)$/) ?? [];
  if (outer) return [outer === 'Map' ? 'map' : isSet ? 'set' : 'list', ctyType(inner)];
  const primitive = PRIMITIVES[name.toLowerCase()];
  if (!primitive) throw new Error(`stand-in: unsupported attribute type ${name}`);
  return primitive;
}

function fieldsOf(declarations: Declarations, className: string, structName: string): Schema {
  const text = declarations.get(className)!;
  const struct = declarations.get(structName) ?? '';
  const mapper = declarations.get(mapperName(structName)) ?? text;
  const parts = text.split(MEMBER);
  const fields: Field[] = [];
  for (let i = 1; i < parts.length; i += 5) {
    const [name, saysComputed, saysOptional, saysRequired, body] = parts.slice(i, i + 5);
    const optional = saysOptional === 'true';
    const required = saysRequired === 'true' && !optional;
    const computed = !required && (saysComputed === 'true' || !optional);

    const holding = body.match(/= new ([\w.]+)\(this, "[^"]+"(, true)?/);
    const mapping = mapper.match(
      new RegExp(`^ +${name}: \\{\\n.*\\n.*\\n +type: "(\\w+)",\\n +storageClassType: "(\\w+)"`, 'm'),
    );
    const [holder, stored] = [holding?.[1], mapping?.[2]];
    const isSet = Boolean(holding?.[2]) || mapping?.[1] === 'set' || body.includes('Fn.tolist(');
    const child = holder?.replace(/(OutputReference|List|Map)$/, '') ?? stored?.replace(/List$/, '');

    if (child === undefined || !declarations.has(child)) {
      const getter = body.match(/this\.get(\w+)Attribute\(/)?.[1].replace(/^List$/, 'StringList');
      const type = ctyType(stored ?? getter ?? holder?.replace('cdktf.', '') ?? `of ${name}`, isSet);
      fields.push({ name, required, optional, computed, type });
      continue;
    }
    const reference = declarations.get(`${child}OutputReference`);
    // A block limited to one item looks like a single object, but is addressed as name[0].
    const maxItems = reference?.includes('terraformAttribute, false, 0)') ? 1 : 0;
    const many = maxItems > 0 || (holder ?? stored)?.endsWith('List');
    const nesting = holder?.endsWith('Map') ? 'map' : !many ? 'single' : isSet ? 'set' : 'list';
    const block = struct.includes(`* ${name} block\n`);
    const inner = reference
      ? fieldsOf(declarations, `${child}OutputReference`, child)
      : inputFieldsOf(declarations, child);
    const nested = { fields: inner, nesting, block, maxItems } as const;
    fields.push({ name, required, optional, computed: computed && !block, nested });
  }
  return fields;
}

/** Blocks of the provider configuration have no class, only an interface and an HCL mapper. */
function inputFieldsOf(declarations: Declarations, structName: string): Schema {
  const mapper = declarations.get(mapperName(structName));
  if (!mapper) throw new Error(`stand-in: unsupported attribute type ${structName}`);
  const members = [...mapper.matchAll(/^ +(\w+): \{\n.*struct!\.(\w+)/gm)].map(([, name, property]) => {
    const optional = declarations.get(structName)!.includes(`readonly ${property}?:`);
    return `  // ${name} - computed: false, optional: ${optional}, required: ${!optional}\n`;
  });
  return fieldsOf(new Map([...declarations, ['input', members.join('')]]), 'input', structName);
}
