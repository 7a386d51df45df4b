// Shows this browser's own check of the record that is on the page.

import { recall, recallAll } from "../remember.js";
import { checkRecord } from "./check.js";
import { readRecord } from "./read.js";

const section = document.getElementById("browser-check");

function reveal(line, values) {
  line.textContent = line.textContent.replace(/\{(\w+)\}/g, (_, name) => values[name]);
  line.hidden = false;
}

const show = (finding, place) => reveal(section.querySelector(`[data-finding="${finding}"]`), place);

function showGame({ scores, winner }, stated) {
  const sides = JSON.parse(document.getElementById("sides").textContent);
  const name = (side) => sides[side] ?? side;
  const say = (part, values) => reveal(section.querySelector(`[data-part="${part}"]`), values);
  say("score", { score: scores.map((score, side) => `${name(side)}: ${score}`).join(" · ") });
  say(winner === null ? "unfinished" : "winner", { name: name(winner) });
  if ((stated.winner ?? winner) !== winner) say("forfeit", { name: name(stated.winner) });
  if (stated.status === "aborted") say("aborted");
  section.querySelector(".worked-out").hidden = false;
}

function showDecks(decks, { set }) {
  const picture = (tile) => {
    const svg = document.getElementById(`tile-of-${set}`).content.firstElementChild.cloneNode(true);
    svg.setAttribute("aria-label", tile);
    const { href } = svg.firstElementChild;
    href.baseVal = href.baseVal.replace("00", tile.replace("-", ""));
    return svg;
  };
  for (const deck of decks) {
    const row = Object.assign(document.createElement("span"), { className: "tiles" });
    row.append(...deck.map(picture));
    section.querySelector(".decks").appendChild(document.createElement("li")).append(row);
  }
  section.querySelector("details").hidden = !decks.length;
}

function compareWithKept(record) {
  const kept =
    recall(`deal.${section.dataset.code || record.code}`) ??
    recallAll("deal.").find((deal) => deal.commitment === record.commitment);
  if (!kept) return show("unkept");
  if (kept.commitment !== record.commitment) return show("other-commitment");
  if (record.rounds.length) show(record.salt.toLowerCase().split(",").includes(kept.salt) ? "kept" : "other-salt");
}

try {
  const record = readRecord(document.getElementById("record").value);
  if (crypto.subtle) {
    const { finding, game, decks, ...place } = await checkRecord(record);
    show(finding, place);
    if (game?.rounds) showGame(game, finding === "result" ? {} : record.result);
    showDecks(decks, record.rules);
  } else {
    show("unable");
  }
  if (record.commitment && !section.querySelector(".is-false:not([hidden])")) compareWithKept(record);
} catch {
  show("unreadable");
}
