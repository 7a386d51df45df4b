// Shows this browser's own check of the record that is on the page.

import { recall } from "../remember.js";
import { checkRecord, readRecord } from "./check.js";

const section = document.getElementById("browser-check");

function show(finding, round) {
  const line = section.querySelector(`[data-finding="${finding}"]`);
  line.hidden = false;
  if (round) line.append(` ${document.getElementById("place").content.textContent} ${round}.`);
}

function showDecks(decks) {
  const picture = (tile) => {
    const svg = document.getElementById("tile").content.firstElementChild.cloneNode(true);
    svg.setAttribute("aria-label", tile);
    svg.firstElementChild.setAttribute("href", `#v${tile.replace("-", "")}`);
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
  const kept = recall(`deal.${section.dataset.code || record.code}`);
  if (!kept) return show("unkept");
  if (kept.commitment !== record.commitment) return show("other-commitment");
  if (record.rounds.length) show(record.salt.split(",").includes(kept.salt) ? "kept" : "other-salt");
}

try {
  const record = readRecord(document.getElementById("record").value);
  if (crypto.subtle) {
    const { finding, round, decks } = await checkRecord(record);
    show(finding, round);
    showDecks(decks);
  } else {
    show("unable");
  }
  if (record.commitment && !section.querySelector(".is-false:not([hidden])")) compareWithKept(record);
} catch {
  show("unreadable");
}
