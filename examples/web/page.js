// Runs reaction.m and draws it. docs/webassembly.md says how to build reaction.js.
import { reaction } from "./reaction.js";

const canvas = document.querySelector("canvas");
const slider = document.querySelector("input");
const size = canvas.width;
const stepsPerFrame = 40;

/** A matrix that holds `inside` in some scattered squares, and `outside` elsewhere. */
function seed(inside, outside) {
  const data = new Float64Array(size * size).map((_, k) => {
    const [x, y] = [Math.floor((k % size) / 8), Math.floor(k / size / 8)];
    return (x * x + 5 * y * y + x * y) % 17 === 3 ? inside : outside;
  });
  return { data, shape: [size, size] };
}

let [u, v] = [seed(0.5, 1), seed(0.25, 0)];
let steps = 0;

function drawFrame() {
  let pixels;
  [u, v, pixels] = reaction.results(3, u, v, slider.valueAsNumber, stepsPerFrame);
  const image = new ImageData(new Uint8ClampedArray(pixels.buffer), size);
  canvas.getContext("2d").putImageData(image, 0, 0);
  steps += stepsPerFrame;
  document.querySelector("output").value = slider.value;
  document.querySelector("#progress").textContent = `${steps} steps`;
  requestAnimationFrame(drawFrame);
}

drawFrame();
