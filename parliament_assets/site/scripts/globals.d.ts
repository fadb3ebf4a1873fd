// What the page loads besides these scripts.
declare const Plotly: {
  react(plot: Element, data: object[], layout: object, config: object): void;
  purge(plot: Element): void;
  toImage(chart: { data: object[]; layout: object }, options: object): Promise<string>;
};
