
// An arrow runs along its write's row, which holds no other step, and then down the gutter beside
// its reader's column. So it never crosses text.
function drawArrows(trace) {
  const LANES = 4;
  const svg = trace.querySelector(".arrows");
  const origin = trace.getBoundingClientRect();
  const gutter = parseFloat(getComputedStyle(trace.querySelector(".line")).columnGap);
  const steps = [...trace.querySelectorAll(".step")].map((step) => {
    const box = step.getBoundingClientRect();
    return {
      step,
      thread: Number(step.style.getPropertyValue("--thread")),
      left: box.left - origin.left,
      right: box.right - origin.left,
      indent: parseFloat(getComputedStyle(step).marginLeft),
      y: box.top - origin.top + box.height / 2,
    };
  });
  const arrowsInGutter = {};
  const paths = [];
  for (const read of steps.filter(({ step }) => step.dataset.from)) {
    const write = steps[read.step.dataset.from - 1];
    const fromRight = write.left > read.right;
    const which = Math.round(fromRight ? read.right + gutter : read.left - read.indent);
    arrowsInGutter[which] = (arrowsInGutter[which] ?? 0) + 1;
    const offset = 8 + ((gutter - 11) * (arrowsInGutter[which] % LANES)) / LANES;
    const lane = fromRight ? read.right + offset : read.left - read.indent - offset;
    const start = write.right < read.left ? write.right : write.left;
    const tip = fromRight ? read.right + 1 : read.left - 1;
    const barb = fromRight ? 5 : -5;
    const path = document.createElementNS(svg.namespaceURI, "path");
    path.setAttribute("d", `M${start} ${write.y}H${lane}V${read.y}H${tip}l${barb} -4M${tip} ${read.y}l${barb} 4`);
    path.classList.toggle("stale", read.step.classList.contains("stale"));
    path.classList.toggle("own", write.thread === read.thread);
    paths.push(path);
  }
  svg.replaceChildren(...paths);
}

function drawAllArrows(within) {
  for (const svg of within.querySelectorAll(".arrows")) {
    if (!svg.closest("details:not([open])")) drawArrows(svg.parentElement);
  }
}

document.addEventListener("toggle", (event) => drawAllArrows(event.target), true);
addEventListener("resize", () => drawAllArrows(document));
matchMedia("print").addEventListener("change", () => drawAllArrows(document));
drawAllArrows(document);
