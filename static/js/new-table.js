// Keeps the table form's choices consistent as they change. The server checks them all again.

import { isStandard, valueOf } from "./books.js";

const DAY = 86400;
const DOUBLE_SIX_SEATS = 4;

export function guideChoices(form) {
  const { players, teams, bots, rated, clock, round_limit } = form.elements;
  const people = Number(form.dataset.people ?? 1);
  const field = (name) => form.querySelector(`[data-field="${name}"]`);
  const usualClock = clock.value;
  let wantsRated = rated?.checked;
  let choseClock = false;
  let choseLength = false;

  function update({ target: changed } = {}) {
    const most = valueOf(form, "set") === "6" ? DOUBLE_SIX_SEATS : Infinity;
    for (const option of players) option.closest("div").hidden = Number(option.value) > most;
    const seats = (players.value = Math.min(players.value, most));
    if (changed === rated) wantsRated = rated?.checked;
    choseClock ||= changed?.name === "clock";
    choseLength ||= changed?.name === "round_limit";
    if (changed?.name === "clock" && Number(clock.value) >= DAY && !choseLength) round_limit.value = "3";

    field("teams").hidden = teams.disabled = seats !== 4;
    for (const option of bots) option.closest("div").hidden = Number(option.value) > seats - people;
    if (Number(bots.value) > seats - people) bots.value = seats - people;
    field("bots").hidden = seats === people;
    field("level").hidden = bots.value === "0";
    if (!choseClock) clock.value = Number(bots.value) === seats - 1 ? "0" : usualClock;

    if (!rated) return;
    rated.disabled = !isStandard(form) || (bots.value === "0" ? clock.value === "0" : seats !== 2);
    rated.checked = wantsRated && !rated.disabled;
  }

  form.addEventListener("change", update);
  update();
}
