// Reads a JSON list of texts. Writes, for each, Harper's lints as [kind, start, end, replacement].
import { json } from "node:stream/consumers";
import { Dialect, LocalLinter, SuggestionKind } from "harper.js";
import { binary } from "harper.js/binary";

const linter = new LocalLinter({ binary, dialect: Dialect.British });
const results = [];
for (const text of await json(process.stdin)) {
  const codePoints = (offset) => [...text.slice(0, offset)].length;
  const lints = await linter.lint(text, { language: "plaintext" });
  results.push(
    lints.map((lint) => {
      const { start, end } = lint.span();
      const [first] = lint.suggestions();
      const kept = first?.kind() === SuggestionKind.InsertAfter ? text.slice(start, end) : "";
      const replacement = first ? kept + first.get_replacement_text() : null;
      return [lint.lint_kind(), codePoints(start), codePoints(end), replacement];
    }),
  );
}
process.stdout.write(JSON.stringify(results));
