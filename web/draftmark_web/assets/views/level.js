// The overall level: an arrow on a scale, the traits, the reasons, and the score across revisions.
import { el, titled, unseen } from "./dom.js";

const LEVEL_NAMES = {
  A1: "Beginner",
  A2: "Elementary",
  B1: "Intermediate",
  B2: "Upper intermediate",
  C1: "Advanced",
  C2: "Proficient",
};
const TRAIT_NAMES = {
  cohesion: "Linking ideas",
  syntax: "Sentence building",
  phraseology: "Natural phrases",
  conventions: "Spelling and punctuation",
};
const MOST_REVISIONS_SHOWN = 12;

export function levelView(score, cutPoints, history = []) {
  const [low, high] = score.cefr_range;
  const facts = [
    `${score.value.toFixed(1)} out of 100`,
    low !== high && `probably ${low} to ${high}`,
    score.custom && `${score.custom.name}: ${score.custom.value.toFixed(1)} of ${score.custom.max}`,
  ];
  const target = score.target;
  return el("section", { class: "card level" },
    el("div", { class: "headline" },
      el("h2", {}, unseen("Your level: "), el("span", { class: "cefr" }, score.cefr), " ", LEVEL_NAMES[score.cefr]),
      target && el("p", { class: `tag ${target.met ? "met" : ""}` },
        target.met ? `✓ Target ${target.level} reached` : `Target ${target.level}: not yet`)),
    el("p", { class: "quiet" }, facts.filter(Boolean).join(" · ")),
    scale(score, cutPoints),
    el("div", { class: "halves" },
      el("div", {}, reasons(score, "Going well", true), reasons(score, "Work on next", false)),
      el("dl", { class: "bars" }, Object.entries(score.traits).map(trait))),
    history.length > 1 && progress(history));
}

function scale(score, cutPoints) {
  const starts = Object.entries(cutPoints);
  const steps = starts.map(([level, start], index) =>
    el("span", { "--share": (starts[index + 1]?.[1] ?? 100) - start }, level));
  return el("div", { class: "scale", role: "img", "aria-label": `${score.cefr}, on a scale from A1 to C2` },
    el("span", { class: "arrow", "--at": `${score.value}%` }),
    el("div", { class: "ramp" }),
    el("div", { class: "steps" }, steps));
}

function reasons(score, heading, strengths) {
  const own = score.reasons.filter((reason) => (reason.kind === "strength") === strengths);
  return own.length && [el("h3", {}, heading), el("ul", {}, own.map((reason) => el("li", {}, reason.message)))];
}

function trait([name, mark]) {
  return el("div", {},
    el("dt", {}, TRAIT_NAMES[name] ?? titled(name)),
    el("dd", {}, el("meter", { min: 0, max: 5, value: mark, "aria-hidden": true }), `${mark.toFixed(1)} / 5`));
}

function progress(history) {
  const change = history.at(-1) - history.at(-2);
  const moved = Math.abs(change) < 0.05 ? "No change" : `${change > 0 ? "▲ Up" : "▼ Down"} ${Math.abs(change).toFixed(1)}`;
  const shown = history.slice(-MOST_REVISIONS_SHOWN);
  const [least, most] = [Math.min(...shown), Math.max(...shown)];
  const column = (value, index) => el("li", { "--height": (value - least + 3) / (most - least + 3) },
    unseen(`Check ${history.length - shown.length + index + 1}: `), value.toFixed(1));
  return el("div", { class: "progress" },
    el("div", {}, el("h3", {}, "Your progress"), el("p", {}, `${moved} since your last check`)),
    el("ol", {}, shown.map(column)));
}
