// Refuses a record that is too large before it is sent, which on a slow link could take minutes.

const form = document.getElementById("record-form");
const { record, file } = form.elements;

function fits() {
  // A form sends each line break as two bytes.
  const { size } = file.files[0] ?? new Blob([record.value.replaceAll("\n", "\r\n")]);
  const isWithin = size <= Number(form.dataset.maxBytes);
  document.getElementById("too-large").hidden = isWithin;
  document.getElementById("refusal")?.remove();
  return isWithin;
}

file.addEventListener("change", fits);
record.addEventListener("input", () => {
  // A chosen file would be checked in place of what is being typed.
  file.value = "";
  fits();
});
form.addEventListener("submit", (event) => {
  if (!fits()) event.preventDefault();
});
