import { existsSync, readdirSync } from 'node:fs';
import { javascript, typescript } from 'projen';

const bindings = {
  '@cdktf/provider-azurerm': '^14.23.1',
  '@cdktf/provider-databricks': '^15.16.1',
  '@cdktf/provider-snowflake': '^15.9.1',
};
const peers = Object.entries({ cdktf: '^0.21.0', constructs: '^10.4.2', ...bindings }).map(
  ([name, range]) => `${name}@${range}`,
);
const subpaths = readdirSync('lib').filter((folder) => existsSync(`lib/${folder}/index.ts`));

const project = new typescript.TypeScriptProject({
  name: 'cdktf-safe-defaults',
  description: 'CDK for Terraform constructs that avoid provider traps on Databricks, Snowflake and Azure SQL',
  keywords: ['cdktf', 'terraform', 'databricks', 'snowflake', 'azure-sql'],
  license: 'Apache-2.0',
  defaultReleaseBranch: 'main',

  projenrcTs: true,
  projenVersion: '0.104.9',
  runner: typescript.TypeScriptRunner.tsx(),
  packageManager: javascript.NodePackageManager.NPM,
  minNodeVersion: '20.9.0',
  typescriptVersion: '~6.0.3',
  srcdir: 'lib',
  libdir: 'dist',
  artifactsDirectory: 'artifacts',
  entrypoint: 'dist/index.js',
  bin: { 'cdktf-safe-defaults': 'dist/cli/main.js' },
  tsconfig: {
    compilerOptions: {
      module: 'node16',
      target: 'ES2022',
      lib: ['es2023'],
      isolatedModules: true,
      skipLibCheck: true,
      inlineSourceMap: false,
      inlineSources: false,
    },
  },

  // Each is loaded only by the code that needs it.
  deps: ['commander@^14', 'fastest-levenshtein@^1.0.16', 'jsonc-parser@^3.3.1', 'whatwg-encoding@^3.1.1'],
  peerDeps: peers,
  peerDependencyOptions: { pinnedDevDependency: false },
  devDeps: [
    ...peers,
    '@arethetypeswrong/cli@^0.18.5',
    '@eslint/js@^9.39.5',
    '@grpc/grpc-js@^1.14.7',
    '@grpc/proto-loader@^0.8.1',
    '@msgpack/msgpack@^3.1.3',
    '@types/semver@^7',
    '@types/whatwg-encoding@^2',
    'eslint@^9.39.5',
    'fast-check@^4',
    'publint@^0.3.25',
    'semver@^7.7.2',
    'tsx@^4.23.18',
    'typedoc@^0.28.20',
    'typedoc-plugin-markdown@^4',
    'typescript-eslint@^8.79.0',
  ],

  sampleCode: false,
  github: false,
  release: false,
  depsUpgrade: false,
  eslint: false,
  prettier: true,
  prettierOptions: { settings: { printWidth: 120, singleQuote: true } },
  jestOptions: {
    jestVersion: '^30',
    updateSnapshot: javascript.UpdateSnapshot.NEVER,
    passWithNoTests: false,
    junitReporting: false,
    jestConfig: {
      collectCoverage: false,
      // No test measures time, and CI runs several suites at once.
      testTimeout: 120_000,
      setupFilesAfterEnv: ['<rootDir>/test/support/preload.ts'],
      testMatch: ['<rootDir>/examples/**/*.test.ts'],
      modulePathIgnorePatterns: ['<rootDir>/.tools/', '<rootDir>/dist/', '<rootDir>/artifacts/'],
      moduleNameMapper: {
        '^cdktf-safe-defaults$': '<rootDir>/lib',
        '^cdktf-safe-defaults/(\\w+)$': '<rootDir>/lib/$1',
      },
    },
  },
  gitignore: ['cdktf.out/', '/artifacts/', '/.tools/', '/terraform.*.tfstate*'],
});

const { package: manifest } = project;
manifest.addVersion('0.2.0');
manifest.addField('type', 'commonjs');
manifest.addField('files', ['dist', 'CHANGELOG.md']);
manifest.addField(
  'peerDependenciesMeta',
  Object.fromEntries(Object.keys(bindings).map((name) => [name, { optional: true }])),
);
manifest.addField('exports', {
  '.': './dist/index.js',
  ...Object.fromEntries(subpaths.map((name) => [`./${name}`, `./dist/${name}/index.js`])),
  './package.json': './package.json',
});
// For moduleResolution node10, which ignores "exports".
manifest.addField('typesVersions', {
  '*': Object.fromEntries(subpaths.map((name) => [name, [`dist/${name}/index.d.ts`]])),
});
manifest.setScript('prepare', 'tsc --build');
project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');
for (const generated of ['tsconfig.json', 'package.json', '.projen', '.prettierrc.json', 'docs/api']) {
  project.prettier?.addIgnorePattern(generated);
}

// Tests and examples import the package by name, as users do; here that name means the source.
project.tsconfigDev.file.addOverride('compilerOptions.paths', {
  'cdktf-safe-defaults': ['../lib/index.ts'],
  'cdktf-safe-defaults/*': ['../lib/*/index.ts'],
});
for (const folder of ['examples', 'bench', 'scripts']) project.tsconfigDev.addInclude(`../${folder}/**/*.ts`);

const unitTests = 'jest --testPathIgnorePatterns "/test/(terraform|install)/"';
project.testTask.reset(`${unitTests} --ci`, { receiveArgs: true });
project.tasks.tryFind('test:update')?.reset(`${unitTests} --updateSnapshot`, { receiveArgs: true });
project.tasks.tryFind('test:watch')?.reset(`${unitTests} --watch`);

// Terraform would otherwise ask HashiCorp for its newest version.
project.tasks.addEnvironment('CHECKPOINT_DISABLE', '1');

const tasks: Record<string, [description: string, ...commands: string[]]> = {
  start: ['Synthesize every example', 'tsc --build', 'tsx scripts/synth-examples.ts'],
  'test:terraform': ['Run real Terraform on the constructs', 'jest --ci --roots test/terraform'],
  'test:providers': ['Run the same on the real Databricks and Snowflake providers', 'tsx scripts/test-providers.ts'],
  'test:install': ['Install the packed package into new apps', 'jest --ci --runInBand --roots test/install'],
  'pack:cdktn': ['Pack the same library for CDK Terrain', 'tsc --build', 'tsx scripts/pack-cdktn.ts'],
  lint: ['Lint and check formatting', 'eslint --max-warnings 0 .', 'prettier --check .'],
  typecheck: ['Type-check the source', 'tsc --noEmit'],
  docs: ['Write docs/api from the doc comments', 'typedoc'],
  bench: ['Compare with hand-written stacks', 'tsc --build', 'tsx bench/main.ts'],
};
for (const [name, [description, ...commands]] of Object.entries(tasks)) {
  const steps = commands.map((exec, index) => ({ exec, receiveArgs: index === commands.length - 1 }));
  project.addTask(name, { description, steps });
}

project.synth();
