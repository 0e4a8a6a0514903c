<script setup lang="ts">
import { useRouter } from 'vue-router';
import { t } from './i18n';
import { setUser, toast, user } from './session';

const router = useRouter();

function signOut() {
  setUser(null);
  router.push('/login');
}
</script>

<template>
  <header v-if="user">
    <nav>
      <RouterLink to="/tickets">{{ t('nav.tickets') }}</RouterLink>
      <RouterLink to="/reports">{{ t('nav.reports') }}</RouterLink>
      <RouterLink to="/team">{{ t('nav.team') }}</RouterLink>
      <RouterLink to="/settings">{{ t('nav.settings') }}</RouterLink>
    </nav>
    <span data-qa="greeting">{{ t('session.greeting', { name: user.name }) }}</span>
    <button @click="signOut">{{ t('session.signOut') }}</button>
  </header>
  <main>
    <RouterView />
  </main>
  <p role="status">{{ toast }}</p>
</template>
