import { createApp, h } from 'vue';
import { createRouter, createWebHistory } from 'vue-router';
import App from './App.vue';
import { t } from './i18n';
import { user } from './session';
import Login from './views/Login.vue';
import NewTicket from './views/NewTicket.vue';
import Reports from './views/Reports.vue';
import Settings from './views/Settings.vue';
import Team from './views/Team.vue';
import Ticket from './views/Ticket.vue';
import Tickets from './views/Tickets.vue';

const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/', redirect: '/tickets' },
    { path: '/login', component: Login },
    { path: '/tickets', component: Tickets },
    { path: '/tickets/new', component: NewTicket },
    { path: '/tickets/:id', component: Ticket },
    { path: '/reports', component: Reports },
    { path: '/team', component: Team },
    { path: '/settings', component: Settings },
    { path: '/:rest(.*)', component: { render: () => h('h1', t('errors.notFound')) } },
  ],
});
router.beforeEach((to) => (user.value || to.path === '/login' ? true : '/login'));

createApp(App).use(router).mount('#app');
