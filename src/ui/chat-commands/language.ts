// Decides which language a command is in. The client's own has no say, so a macro means the same for every user.
import { dequal } from "dequal";
import { textLanguage } from "../../host/language.ts";
import { listText } from "../../host/text.ts";
import { ownVocabulary } from "../../host/typed-words.ts";
import { Refusal, unlessRefused } from "../../rules/basics/refusal.ts";
import { ENGLISH, VOCABULARIES, type Vocabulary } from "../../words/vocabulary.ts";
import { fitsAnyone } from "./names.ts";

const languageName = ({ language }: Vocabulary): string =>
  new Intl.DisplayNames(textLanguage(), { type: "language" }).of(language) ?? language;

/**
 * Parses a line in the language in which all of its names fit someone. "Marta freundlich" is only a name in English, and
 * nobody has it, so the line is German. English wins whenever it fits, and two other languages must agree.
 */
export function parseInAnyLanguage<Command>(
  parse: (words: Vocabulary) => Command,
  namesIn: (command: Command) => (string | undefined)[],
): Command {
  const readings = [];
  for (const words of VOCABULARIES) {
    const command = unlessRefused(
      () => parse(words),
      () => null,
    );
    if (!command) continue;
    const unknown = namesIn(command).filter((name) => name && !fitsAnyone(name));
    if (words === ENGLISH && unknown.length === 0) return command;
    readings.push({ words, command, unknownLetters: unknown.join("").length });
  }
  // If no language fits, the nearest one leads to the refusal that says most, such as that nobody is called "Martha".
  const [best, ...others] = readings.sort((a, b) => a.unknownLetters - b.unknownLetters);
  if (!best) return parse(ownVocabulary());
  const rivals = others.filter(({ command, unknownLetters }) => unknownLetters === 0 && !dequal(command, best.command));
  if (rivals.length === 0) return best.command;
  throw new Refusal("badCommand", { languages: listText([best, ...rivals].map(({ words }) => languageName(words))) });
}
