// <button data-poster hx-get="ADDRESS"> draws the shapes from league/posters into a PNG. That goes
// to the share sheet, which browsers have only over HTTPS, or else it is saved. It is shown too.

const FONTS = 'system-ui, "Segoe UI", Roboto, sans-serif';
const SMALLEST = 0.6; // of a text's size, before it is cut instead

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function outline(pen, { x, y, width, height }, radius) {
  pen.beginPath();
  pen.moveTo(x + radius, y);
  pen.arcTo(x + width, y, x + width, y + height, radius);
  pen.arcTo(x + width, y + height, x, y + height, radius);
  pen.arcTo(x, y + height, x, y, radius);
  pen.arcTo(x, y, x + width, y, radius);
}

// As a reader counts them, so that no accent or emoji is cut in two.
const lettersOf = (text) => (Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map((each) => each.segment) : [...text]);

const SHAPES = {
  box(pen, shape) {
    const [top, bottom = top] = shape.colours;
    const shade = pen.createLinearGradient(0, shape.y, 0, shape.y + shape.height);
    shade.addColorStop(0, top);
    shade.addColorStop(1, bottom);
    pen.fillStyle = top === bottom ? top : shade;
    outline(pen, shape, shape.radius);
    pen.fill();
  },
  text(pen, { text, x, y, width, height, colour, align, weight }) {
    pen.font = `${weight} ${height}px ${FONTS}`;
    const size = Math.floor(height * Math.max(SMALLEST, Math.min(1, (width - 2) / pen.measureText(text).width)));
    pen.font = `${weight} ${size}px ${FONTS}`;
    const letters = lettersOf(text);
    while (pen.measureText(text).width > width && letters.pop()) text = `${letters.join("").trimEnd()}…`;
    Object.assign(pen, { fillStyle: colour, textAlign: align });
    // Isolated, so that a name which is written from the right has its "…" on the left.
    pen.fillText(`\u2068${text}\u2069`, x + width * { left: 0, center: 0.5, right: 1 }[align], y + height / 2 + size * 0.36);
  },
  path(pen, { path, x, y, scale, colour }) {
    pen.transform(scale, 0, 0, scale, x, y);
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2, lineCap: "round", lineJoin: "round" });
    pen.stroke(new Path2D(path));
  },
  async picture(pen, shape) {
    const image = make("img", { src: shape.source });
    if (!(await image.decode().then(() => true, () => false))) return; // the initials are under it
    outline(pen, shape, shape.width / 2);
    pen.clip();
    pen.imageSmoothingQuality = "high";
    pen.drawImage(image, shape.x, shape.y, shape.width, shape.height);
  },
};

async function draw({ width, height, shapes }) {
  // The language decides between the Chinese and the Japanese form of a letter.
  const canvas = make("canvas", { width, height, lang: navigator.language });
  const pen = canvas.getContext("2d");
  for (const shape of shapes) {
    pen.save();
    await SHAPES[shape.kind](pen, shape);
    pen.restore();
  }
  return canvas.toDataURL("image/png");
}

function fileOf(address, name) {
  const bytes = Uint8Array.from(atob(address.split(",")[1]), (letter) => letter.charCodeAt(0));
  return new File([bytes], name, { type: "image/png" });
}

// Outside the live part of the page, which may be replaced while it is open.
async function offer(poster) {
  const address = await draw(poster);
  const files = [fileOf(address, poster.file)];
  const { words } = poster;
  const save = make("a", { className: "button", textContent: words.save, href: URL.createObjectURL(files[0]), download: poster.file });
  // It fails if the sheet is dismissed, or if the tap is too long ago. The button is still there.
  const share = navigator.canShare?.({ files }) && make("button", { textContent: words.share, onclick: () => navigator.share({ files }).catch(() => {}) });
  const close = make("button", { className: "quiet", textContent: words.close });
  const buttons = make("div", { className: "row fill" });
  const dialog = make("dialog", { className: "poster" });
  const first = share || save;
  first.classList.add("primary");
  buttons.append(...[share, save, close].filter(Boolean));
  dialog.setAttribute("aria-label", poster.title);
  dialog.append(make("img", { src: address, alt: poster.title }), make("p", { className: "muted small", textContent: words.hint }), buttons);
  dialog.addEventListener("close", () => {
    dialog.remove();
    URL.revokeObjectURL(save.href);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === close) dialog.close ? dialog.close() : dialog.remove(); // Safari has dialogs from 15.4
  });
  if (document.querySelector("dialog.poster")) return; // a double tap
  document.body.append(dialog);
  dialog.showModal?.();
  first.click();
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.requestConfig.elt.matches("[data-poster]") || detail.xhr.status !== 200) return;
  detail.shouldSwap = false;
  offer(JSON.parse(detail.xhr.responseText));
});
