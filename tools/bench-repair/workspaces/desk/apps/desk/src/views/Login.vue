<script setup lang="ts">
import { ref } from 'vue';
import { useRouter } from 'vue-router';
import { t } from '../i18n';
import { api, setUser } from '../session';

const router = useRouter();
const email = ref('');
const password = ref('');
const error = ref('');

async function signIn() {
  try {
    setUser(await api('/session', { email: email.value, password: password.value }));
    router.push('/tickets');
  } catch (failure) {
    error.value = t(`errors.${(failure as Error).message}`);
  }
}
</script>

<template>
  <form @submit.prevent="signIn">
    <h1>{{ t('login.title') }}</h1>
    <label for="email">{{ t('login.email') }}</label>
    <input id="email" v-model="email" />
    <label for="password">{{ t('login.password') }}</label>
    <input id="password" v-model="password" type="password" />
    <p v-if="error" role="alert">{{ error }}</p>
    <button class="btn-login">{{ t('login.submit') }}</button>
  </form>
</template>
