// What is wrong with the names on this page. Those in `widest` may take two lines.
({ names, widest }) => {
  for (const each of document.querySelectorAll("details")) each.open = true;
  const faults = new Set();
  const note = (fault, element) => faults.add(`${fault} in ${element.parentElement.classList} > ${element.localName}.${element.classList}`);
  const shortened = new RegExp(`(${[...new Set(names.map((name) => name.slice(0, 2)))].join("|")})\\w{0,9}…`);
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, element = text.parentElement;
    if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(".sr-only, .chart-table, select, textarea, title")) continue;
    if (shortened.test(text.data)) note("shortened", element);
    for (const name of names.filter((each) => text.data.includes(each))) {
      const range = new Range();
      range.setStart(text, text.data.indexOf(name));
      range.setEnd(text, text.data.indexOf(name) + name.length);
      // A range knows nothing of SVG text that is narrowed to fit.
      const box = (element instanceof SVGElement ? element : range).getBoundingClientRect();
      if (range.getClientRects().length > 1 && !widest.includes(name)) note("broken", element);
      if (box.left < 0 || box.right > innerWidth) note("off the screen", element);
      for (let outer = element; outer !== document.body; outer = outer.parentElement) {
        const { display } = getComputedStyle(outer), edge = outer.getBoundingClientRect();
        if (["inline", "contents"].includes(display) || outer instanceof SVGElement) continue;
        if (box.left < edge.left - 1 || box.right > edge.right + 1) note(`outside ${outer.localName}.${outer.classList}`, element);
      }
    }
  }
  // Only a scoreboard, which has any number of columns, may scroll.
  for (const table of document.querySelectorAll("main table:not(.scoreboard):has(bdi)")) {
    if (table.offsetWidth > table.parentElement.clientWidth + 1) note("too wide", table);
  }
  return [...faults];
}
