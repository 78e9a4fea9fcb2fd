// A chart waits for its first frame, and Chromium may draw none before it takes a screenshot.
document.querySelectorAll("card-plot").forEach((plot) => plot.draw());
