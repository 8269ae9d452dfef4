import { dirname, isAbsolute, join, relative, sep } from 'node:path';

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The directories whose names differ by machine, longest first, each with what stands for it. */
function rootsOf(cwd: string, outdir: string): Map<string, string> {
  // The state file of cdktf's default backend, which is replaced even if the working directory is the root.
  const roots = [[join(cwd, 'terraform'), '<cwd>/terraform']];
  if (isAbsolute(outdir)) roots.push([outdir, '<outdir>']);
  // A top-level parent such as /Users is skipped, because it may as well be a path in a Databricks workspace.
  for (let above = cwd; above !== dirname(above); above = dirname(above)) {
    if (above !== cwd && dirname(above) === dirname(dirname(above))) break;
    roots.push([above, above === cwd ? '<cwd>' : `<cwd>/${withSlashes(relative(cwd, above))}`]);
  }
  const spellings = roots.flatMap(([root, name]) => [root, withSlashes(root)].map((one) => [one, name] as const));
  return new Map(spellings.sort(([first], [second]) => second.length - first.length));
}

/** Returns a function that takes this machine's directories out of the absolute paths in a text. */
export function portablePaths(cwd: string, outdir: string): (text: string) => string {
  const roots = rootsOf(cwd, outdir);
  const anyRoot = [...roots.keys()].map(escaped).join('|');
  const path = new RegExp(
    `(?<=^|[\\s"'=(,]|file://)(${anyRoot})((?:[\\\\/]|\\.[^\\s"']*\\.tfstate)[^\\s"']*|(?=$|[\\s"']))`,
    'g',
  );
  return (text) => text.replace(path, (_, root: string, rest: string) => roots.get(root) + withSlashes(rest));
}
