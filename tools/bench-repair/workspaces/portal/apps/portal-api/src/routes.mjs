export const routes = {
  'GET /parcels/:id': async ({ id }) => {
    return { id, place: 'Leeds depot' };
  },
  'POST /pickups': async ({ headers }) => {
    return headers['x-key'] === 'demo' ? { slot: 'Monday morning' } : { code: 401, error: 'Unknown key' };
  },
};
