// The server's rule, in short: "don't", "7:30", "2.50", "e.g." and an address are one word each,
// and "well-known" is two.
const WORD = new RegExp([
  /(?:https?:\/\/|www\.)\S+/,
  /[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/,
  /[\w-]{1,63}\.(?:com|org|net|edu|gov|pdf|docx?|txt|jpe?g|png)\b/,
  /[a-z]{1,20}(?: ['’] ?|['’] )(?:t|s|m|d|re|ve|ll)\b/,
  /(?:[a-z]\.){1,5}[a-z]\b/,
  /\d+(?:[.,:\/]\d+)+\w*/,
  /[\p{L}\p{N}][\p{L}\p{M}\p{N}\u00ad]*(?:['’‘`´][\p{L}\p{M}\p{N}]+)*/u,
].map(({ source }) => source).join("|"), "giu");
const LIST_NUMBER = /^[ \t]*\d{1,2}[.)] /gm;

// By sentence, from the last call: a keystroke changes only one.
let counts = new Map();

export function countWords(text) {
  const sentences = text.split(/\. |\n/);
  counts = new Map(sentences.map((sentence) => [sentence, counts.get(sentence) ?? sentence.match(WORD)?.length ?? 0]));
  return sentences.reduce((sum, sentence) => sum + counts.get(sentence), 0) - (text.match(LIST_NUMBER)?.length ?? 0);
}
