import { markdownCode, markdownText } from '../../model/quoting';

/** How a report escapes texts from the input, so that they are not read as markup. */
export interface Style {
  /** The name of a principal or an object. */
  name(text: string): string;
  /** Anything else, such as a privilege or a type. */
  words(text: string): string;
}

export const PLAIN: Style = { name: (text) => text, words: (text) => text };

export const MARKDOWN: Style = { name: markdownCode, words: markdownText };

/** `style`, after `show` has spelled out unknown values and taken out sensitive ones. */
export const showing = (style: Style, show: (text: string) => string): Style => ({
  name: (text) => style.name(show(text)),
  words: (text) => style.words(show(text)),
});
