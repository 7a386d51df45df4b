// A form's rule book, and the single options that are folded under it.

const books = JSON.parse(document.getElementById("books")?.textContent ?? "{}");
const names = Object.keys(books.standard ?? {});

/** The value that an option will have: the one chosen for it, or else the book's. */
export const valueOf = (form, name) => form.elements[name]?.value || books[form.elements.book.value || "standard"][name][0];

/** Whether the form's rules can be rated. Standard allows either draw rule. */
export const isStandard = (form) => names.every((name) => name === "draw" || valueOf(form, name) === books.standard[name][0]);

/** Keep the options in step with the book. Choosing another book takes back the changes to the last. */
export function followBook(form) {
  const selects = names.map((name) => form.elements[name]).filter(Boolean);

  function update({ target } = {}) {
    const book = books[form.elements.book.value || "standard"];
    for (const select of selects) {
      // The empty choice, which follows the book, takes the place of the book's own value.
      const [value, label] = book[select.name];
      if (target?.name === "book" || select.value === value) select.value = "";
      for (const option of select.options) option.hidden = option.value === value;
      select.options[0].text = label;
    }
    form.dataset.set = valueOf(form, "set");
  }

  form.addEventListener("change", update);
  update();
}
