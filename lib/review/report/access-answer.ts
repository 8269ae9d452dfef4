// What the access command prints, in each of its formats.
import { targetKey } from '../../model/claim';
import { groupBy } from '../../model/multimap';
import { firstFew, markdownText } from '../../model/quoting';
import { sortedOnce } from '../../model/sorted-once';
import { Answer, Question } from '../access/declared-access';
import { entriesJson } from './access-json';
import { accessSentences, Brevity, Sentences } from './access-sentences';
import { Phrases } from './phrases';
import { MARKDOWN, PLAIN, showing, Style } from './style';

const DECLARED_ONLY =
  'This is only what Terraform declares in these files. It leaves out grants and memberships that are made by hand, ' +
  'by an identity provider or in another state, and what administrators can do anyway.';

/** The answer to a question names everyone and everything. An overview cuts its lists short. */
const brevityOf = ({ on, for: who }: Question): Brevity => ({
  names: on === undefined && who === undefined ? 10 : Infinity,
  lines: 2000,
});

function cancelledNotes(answer: Answer, { names }: Brevity): string[] {
  const phrases = new Phrases(answer, PLAIN, names);
  return [...groupBy(answer.cancelled, ([, by]) => targetKey(by)).values()].map((same) => {
    const [[{ target }, by]] = same;
    const privileges = phrases.privileges(sortedOnce(same.map(([{ privilege }]) => privilege)));
    return `New objects here do not get ${privileges} from the grants on ${phrases.targets([target])}, because those on ${phrases.targets([by])} take their place.`;
  });
}

/** The sentences of an answer, with a note on the grants that it may have missed. */
export function answerSentences(answer: Answer, style: Style, brevity: Brevity): Sentences {
  const { lines, notes } = accessSentences(answer, style, brevity);
  const missed = `The answer may leave out access from these resources, because names in them are not known yet or cannot be read: ${firstFew(answer.unclear)}.`;
  return {
    lines,
    notes: [...notes, ...cancelledNotes(answer, brevity), ...(answer.unclear.length > 0 ? [missed] : [])],
  };
}

function title({ on, for: who }: Question, { name }: Style): string {
  const subject = who === undefined ? 'Access' : `Access of ${name(who)}`;
  return on === undefined ? subject : `${subject} to ${name(on)}`;
}

export function answerText(answer: Answer, question: Question): string[] {
  const { lines, notes } = answerSentences(answer, PLAIN, brevityOf(question));
  const body = [...(lines.length > 0 ? lines : ['None is declared.']), ...notes];
  return [`${title(question, showing(PLAIN, answer.show))}:`, ...body.map((line) => `  ${line}`), '', DECLARED_ONLY];
}

export function answerMarkdown(answer: Answer, question: Question): string[] {
  const { lines, notes } = answerSentences(answer, MARKDOWN, brevityOf(question));
  return [
    `## ${title(question, showing(MARKDOWN, answer.show))}`,
    '',
    ...(lines.length > 0 ? lines.map((line) => `- ${line}`) : ['None is declared.']),
    ...[...notes.map(markdownText), DECLARED_ONLY].flatMap((note) => ['', note]),
  ];
}

export const answerJson = (answer: Answer): object => ({
  note: DECLARED_ONLY,
  complete: answer.complete,
  unclear: answer.unclear,
  entries: entriesJson(answer),
});
