// Shows the failures that have a ticked status and every word of the search.
const filter = document.getElementById("filter");
const failures = [...document.getElementById("failures").children].map((element) => ({
  element,
  text: element.textContent.toLowerCase(),
}));

filter.addEventListener("input", () => {
  const words = filter.querySelector("[type=search]").value.toLowerCase().split(/\s+/);
  const statuses = [...filter.querySelectorAll(":checked")].map((box) => box.value);
  let shown = 0;
  for (const { element, text } of failures) {
    const wanted =
      statuses.includes(element.dataset.status) && words.every((word) => text.includes(word));
    element.hidden = !wanted;
    shown += wanted;
  }
  filter.querySelector("output").value = `${shown} of ${failures.length} shown`;
});
