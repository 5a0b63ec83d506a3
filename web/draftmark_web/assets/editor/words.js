// The server's rule: "don't", "7:30", "2.50", "e.g." and an address are one word; "well-known" is two.
const WORD = /(?:https?:\/\/|www\.)\S+|[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:(?:['’@]|(?<=\d)[.,:](?=\d)|\.(?=\p{Ll}|\p{Lu}\.))[\p{L}\p{M}\p{N}]+)*/gu;
const LIST_NUMBER = /^[ \t]*\d{1,2}[.)] /gm;

export const countWords = (text) => (text.match(WORD)?.length ?? 0) - (text.match(LIST_NUMBER)?.length ?? 0);
