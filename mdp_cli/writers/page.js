"use strict";

// Shows a mark's chain at once, by mouse, touch or keyboard, and outlines its sources in the text.
const tip = Object.assign(document.createElement("div"), { className: "chain", hidden: true });
tip.setAttribute("role", "tooltip");
document.body.append(tip);
let lit = [];

function point(event) {
  for (const element of lit) element.classList.remove("lit");
  const mark = event.target.closest(".text mark");
  tip.hidden = !mark;
  if (!mark) return;
  if (mark.title) {
    mark.dataset.chain = mark.title;
    mark.removeAttribute("title"); // Or the browser's own tooltip would cover this one.
  }
  const sources = mark.dataset.sources.split(" ").filter(Boolean);
  lit = [mark, ...sources.map((id) => document.getElementById(id))];
  for (const element of lit) element.classList.add("lit");

  tip.textContent = mark.dataset.chain;
  const box = mark.getBoundingClientRect();
  const left = Math.min(box.left, document.documentElement.clientWidth - tip.offsetWidth - 8);
  const fitsBelow = box.bottom + tip.offsetHeight + 8 < innerHeight;
  tip.style.left = `${scrollX + Math.max(8, left)}px`;
  tip.style.top = `${scrollY + (fitsBelow ? box.bottom + 6 : box.top - tip.offsetHeight - 6)}px`;
}

document.addEventListener("mouseover", point);
document.addEventListener("focusin", point);

// The page is written as documents finish, so only now can they be listed.
const sections = document.querySelectorAll("section");
if (sections.length > 1) {
  const add = (parent, tag, fields) =>
    parent.appendChild(Object.assign(document.createElement(tag), fields));
  const contents = add(add(document.querySelector("header"), "nav"), "details");
  add(contents, "summary", { textContent: `${sections.length} documents` });
  const list = add(contents, "ol");
  for (const section of sections) {
    const textContent = section.querySelector("h2").firstChild.textContent;
    add(add(list, "li"), "a", { href: `#${section.id}`, textContent });
  }
}
