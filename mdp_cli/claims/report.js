// Hides the claims that the search and the strength rule out, and counts those that are left.
const [search, strength, fold, tally] = document.querySelector(".controls").children;
const total = tally.textContent;
const plain = (text) => text.normalize("NFKC").toLowerCase().replaceAll("’", "'");
const speakers = [...document.querySelectorAll("main details")].map((group) => ({
  group,
  claims: [...group.querySelectorAll("li")].map((row) => {
    const parts = [group.querySelector("h2"), ...row.querySelectorAll(".how b, blockquote, .cite span")];
    return {
      row,
      text: plain(parts.map((part) => part.textContent).join(" ")),
      strengths: [...row.querySelectorAll("blockquote mark")].map((mark) => mark.className),
    };
  }),
}));

function narrow() {
  const terms = plain(search.value).split(/\s+/).filter(Boolean);
  let found = 0;
  for (const { group, claims } of speakers) {
    const shown = claims.filter(({ row, text, strengths }) => {
      row.hidden = !terms.every((term) => text.includes(term)) || (strength.value && !strengths.includes(strength.value));
      return !row.hidden;
    });
    found += shown.length;
    group.hidden = !shown.length;
    const events = shown.flatMap((claim) => claim.strengths);
    for (const mark of group.querySelectorAll(".counts mark")) {
      const count = events.filter((name) => name === mark.className).length;
      mark.lastChild.textContent = count;
      mark.hidden = !count;
    }
  }
  tally.textContent = terms.length || strength.value ? `${found} of ${total}` : total;
}

search.addEventListener("input", narrow);
strength.addEventListener("input", narrow);
fold.addEventListener("click", () => {
  const open = fold.textContent === "Expand all";
  for (const { group } of speakers) group.open = open;
  fold.textContent = open ? "Collapse all" : "Expand all";
});
// The tooltip of page.js can't follow a mark in an article that scrolls by itself.
document.addEventListener("scroll", () => (tip.hidden = true), true);
