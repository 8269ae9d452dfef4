// Prints a Markdown table. An argument keeps only the rows whose first column matches it: npm run bench -- grants
import { rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { CASES, Target } from './cases';
import { Comparison, Sample } from './measure';
import { WORK } from './sides';

const shown = ({ seconds, mebibytes }: Sample): string =>
  `${seconds.toFixed(2)} s${mebibytes ? `, ${Math.round(mebibytes)} MiB` : ''}`;

function verdict({ faster, atMost, seconds, mebibytes }: Target, { ours, ratio }: Comparison): string {
  const checks = [
    faster && ([`${faster}x faster`, 1 / ratio >= faster] as const),
    atMost && ([`at most ${atMost}x`, ratio <= atMost] as const),
    seconds && ([`${seconds} s`, ours.seconds <= seconds] as const),
    mebibytes && ([`${mebibytes} MiB`, ours.mebibytes! <= mebibytes] as const),
  ];
  return checks.flatMap((check) => (check ? `${check[0]}: ${check[1] ? 'met' : 'MISSED'}` : [])).join('; ');
}

function ratioOf({ faster }: Target, { ratio, spread }: Comparison): string {
  const isFaster = faster !== undefined || ratio < 0.8;
  const ratios = isFaster ? [ratio, spread[1], spread[0]].map((one) => 1 / one) : [ratio, ...spread];
  const [median, least, most] = ratios.map((one) => one.toFixed(2));
  return `${median}x ${isFaster ? 'faster' : 'the time'}${least === most ? '' : ` (${least} to ${most})`}`;
}

async function main(filter = ''): Promise<void> {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Work | Ours | Against | Theirs | Ratio | Target |\n|---|---|---|---|---|---|');
  for (const { work, against, target, run } of CASES.filter((one) => new RegExp(filter).test(one.work))) {
    const result = await run();
    const ratio = ratioOf(target, result);
    console.log(
      `| ${[work, shown(result.ours), against, shown(result.theirs), ratio, verdict(target, result)].join(' | ')} |`,
    );
  }
  rmSync(WORK, { recursive: true, force: true });
}

void main(process.argv[2]);
