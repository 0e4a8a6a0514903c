const users = [
  { name: 'Ada', email: 'ada@desk.test', role: 'admin' },
  { name: 'Bo', email: 'bo@desk.test', role: 'agent' },
];
const tickets = [
  { id: 1, subject: 'Printer is jammed', state: 'open', hours: 2 },
  { id: 2, subject: 'VPN drops at noon', state: 'open', hours: 5 },
  { id: 3, subject: 'New starter laptop', state: 'closed', hours: 8 },
];

export const routes = {
  'POST /session': async ({ body }) => {
    const user = users.find(({ email }) => email === body.email);
    return user && body.password === 'letmein' ? user : { code: 401, error: 'wrongPassword' };
  },
  'GET /tickets': async () => {
    return tickets;
  },
  'GET /tickets/:id': async ({ id }) => {
    return tickets.find((ticket) => ticket.id === Number(id)) ?? { code: 404, error: 'notFound' };
  },
  'POST /tickets': async ({ body }) => {
    return { ...body, id: tickets.length + 1 };
  },
  'POST /comments': async ({ body }) => {
    return { text: body.text.trim() };
  },
  'GET /report': async () => {
    const open = tickets.filter((ticket) => ticket.state === 'open');
    return { open: open.length, hours: tickets.reduce((sum, ticket) => sum + ticket.hours, 0) };
  },
  'GET /team': async () => {
    return users;
  },
};
