
// An arrow runs along its write's row, which holds no other step, and then down the gutter beside
// its reader's column. So it never crosses text.
function drawArrows(trace) {
  const LANES = 4;
  const svg = trace.querySelector(".arrows");
  const origin = trace.getBoundingClientRect();
  const gutter = parseFloat(getComputedStyle(trace.firstElementChild).columnGap);
  const steps = [...trace.querySelectorAll(".step")].map((step) => {
    const box = step.getBoundingClientRect();
    return {
      step,
      column: parseInt(step.style.gridColumn),
      left: box.left - origin.left,
      right: box.right - origin.left,
      indent: parseFloat(getComputedStyle(step).marginLeft),
      y: box.top - origin.top + box.height / 2,
    };
  });
  const arrowsInGutter = [];
  const paths = [];
  for (const read of steps.filter(({ step }) => step.dataset.from)) {
    const write = steps[read.step.dataset.from - 1];
    const fromRight = write.column > read.column;
    const which = read.column + (fromRight ? 1 : 0);
    arrowsInGutter[which] = (arrowsInGutter[which] ?? 0) + 1;
    const offset = 8 + ((gutter - 11) * (arrowsInGutter[which] % LANES)) / LANES;
    const lane = fromRight ? read.right + offset : read.left - read.indent - offset;
    const start = write.column < read.column ? write.right : write.left;
    const tip = fromRight ? read.right + 1 : read.left - 1;
    const barb = fromRight ? 5 : -5;
    const path = document.createElementNS(svg.namespaceURI, "path");
    path.setAttribute("d", `M${start} ${write.y}H${lane}V${read.y}H${tip}l${barb} -4M${tip} ${read.y}l${barb} 4`);
    path.classList.toggle("stale", read.step.classList.contains("stale"));
    path.classList.toggle("own", write.column === read.column);
    paths.push(path);
  }
  svg.replaceChildren(...paths);
}

// Also fires when a folded trace is first laid out.
const resizes = new ResizeObserver((entries) => entries.forEach(({ target }) => drawArrows(target)));
for (const svg of document.querySelectorAll(".arrows")) resizes.observe(svg.parentElement);
