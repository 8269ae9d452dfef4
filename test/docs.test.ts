import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ts from 'typescript';
import { ROOT } from '../scripts/examples';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).map((page) => join('docs', page)),
].filter((page) => page.endsWith('.md'));
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const blocksIn = (page: string, language: RegExp) =>
  [...read(page).matchAll(/^ *```(\w*)\n(.*?)^ *```/gms)]
    .filter(([, name]) => language.test(name))
    .map(([, , code]) => code);

const { options } = ts.getParsedCommandLineOfConfigFile(
  join(ROOT, 'test', 'tsconfig.json'),
  { noUnusedLocals: false },
  {
    ...ts.sys,
    onUnRecoverableConfigFileDiagnostic() {},
  },
)!;

/** Each block is a module of its own, with `app` and `stack` in scope. */
const sources = new Map([
  [join(ROOT, 'test', 'givens.d.ts'), "declare const app: import('cdktf').App, stack: import('cdktf').TerraformStack;"],
  ...PAGES.flatMap((page) =>
    blocksIn(page, /^(ts|typescript)$/).map(
      (code, index) => [join(ROOT, `${page}.${index + 1}.ts`), `${code}\nexport {};`] as const,
    ),
  ),
]);
const ENTRY_POINTS = ['.', 'azure', 'databricks', 'snowflake', 'testing'].map((folder) =>
  join(ROOT, 'lib', folder, 'index.ts'),
);
const host = ts.createCompilerHost(options);
host.readFile = (file) => sources.get(file) ?? ts.sys.readFile(file);
const program = ts.createProgram([...sources.keys(), ...ENTRY_POINTS], options, host);

test('every TypeScript block compiles', () => {
  expect(sources.size).toBeGreaterThan(10);
  const problems = [...sources.keys()].flatMap((name) => {
    const file = program.getSourceFile(name);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  expect(ts.formatDiagnostics(problems, host)).toBe('');
}, 120_000);

test('every optional prop of the public API documents its default', () => {
  const checker = program.getTypeChecker();
  const exported = ENTRY_POINTS.flatMap((file) =>
    checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)!)!),
  );
  const optionalProps = exported
    .map((symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol))
    .flatMap((symbol) => checker.getDeclaredTypeOfSymbol(symbol).getProperties())
    .flatMap(({ declarations = [] }) => declarations.filter(ts.isPropertySignature))
    .filter(
      (prop) =>
        prop.questionToken &&
        prop.type?.kind !== ts.SyntaxKind.NeverKeyword &&
        !prop.getSourceFile().fileName.includes('node_modules'),
    );
  expect(optionalProps.length).toBeGreaterThan(20);
  const undocumented = optionalProps.filter(
    (prop) => !ts.getJSDocTags(prop).some(({ tagName }) => tagName.text === 'default'),
  );
  expect(undocumented.map((prop) => `${prop.getSourceFile().fileName}: ${prop.name.getText()}`)).toEqual([]);
});

const anchorsIn = (page: string) =>
  [...read(page).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('%s has no broken link and no broken JSON', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsIn(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
  for (const code of blocksIn(page, /^json$/)) expect(() => JSON.parse(code)).not.toThrow();
});

test('the README lists every page', () => {
  expect(PAGES.filter((page) => page.startsWith('docs') && !read('README.md').includes(`(${page})`))).toEqual([]);
});
