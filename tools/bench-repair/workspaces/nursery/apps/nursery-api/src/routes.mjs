const plants = [
  { id: 'fern', name: 'Boston fern', light: 'shade', price: 12, stock: 4, care: 'Mist twice a week' },
  { id: 'aloe', name: 'Aloe vera', light: 'sun', price: 8, stock: 9, care: 'Water once a month' },
  { id: 'fig', name: 'Fiddle-leaf fig', light: 'sun', price: 35, stock: 2, care: 'Turn it every week' },
  { id: 'ivy', name: 'English ivy', light: 'shade', price: 6, stock: 0, care: 'Prune in spring' },
];
const coupons = { SPRING: 10 };

export const routes = {
  'GET /plants': async () => {
    return plants;
  },
  'GET /plants/:id': async ({ id }) => {
    return plants.find((plant) => plant.id === id) ?? { code: 404, error: 'No such plant' };
  },
  'POST /coupons': async ({ body }) => {
    return body.code in coupons
      ? { percent: coupons[body.code] }
      : { code: 422, error: 'That code is not valid' };
  },
  'POST /orders': async ({ body }) => {
    return { reference: `GH-${1000 + body.lines.length}` };
  },
  'PUT /profile': async ({ body }) => {
    return body;
  },
};
