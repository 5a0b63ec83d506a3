// What the learner calls the API's codes. A code that is newer than the page shows as it is.
import { _ } from "../i18n.js";

const named = (names, code) => names[code] ?? code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");

export const BANDS = ["poor", "weak", "acceptable", "good", "excellent"];

export const bandName = (band) => named({
  poor: _("Poor"), weak: _("Weak"), acceptable: _("Acceptable"), good: _("Good"), excellent: _("Excellent"),
}, band);

export const levelName = (level) => named({
  A1: _("Beginner"), A2: _("Elementary"), B1: _("Intermediate"),
  B2: _("Upper intermediate"), C1: _("Advanced"), C2: _("Proficient"),
}, level);

export const traitName = (trait) => named({
  cohesion: _("Linking ideas"), syntax: _("Sentence building"), vocabulary: _("Vocabulary"),
  phraseology: _("Natural phrases"), grammar: _("Grammar"), conventions: _("Spelling and punctuation"),
}, trait);

export const categoryName = (category) => named({
  spelling: _("Spelling"), confused_words: _("Confused words"), variety: _("British or American"),
  inflection: _("Word ending"), word_form: _("Word form"), verb_agreement: _("Verb agreement"),
  verb_tense: _("Verb tense"), verb_form: _("Verb form"), noun_number: _("Singular or plural"),
  article: _("Article"), determiner: _("Determiner"), preposition: _("Preposition"), pronoun: _("Pronoun"),
  linking_word: _("Linking word"), word_choice: _("Word choice"), word_order: _("Word order"),
  missing_word: _("Missing word"), extra_word: _("Extra word"), capitalisation: _("Capital letters"),
  apostrophe: _("Apostrophe"), punctuation: _("Punctuation"), spacing: _("Spaces and hyphens"),
  question: _("Question"), negation: _("Negative"), passive: _("Passive"), comparison: _("Comparison"),
  collocation: _("Words that go together"), sentence_boundary: _("Where the sentence ends"),
}, category);

export const noteName = (kind) => named({
  register: _("Formal or informal"), linker: _("Linking word"), repetition: _("Repeated word"),
  letter_form: _("Letter form"), paragraphing: _("Paragraphs"), long_sentence: _("Long sentence"),
  false_friend: _("False friend"), weak_link: _("Weak link"),
}, kind);
