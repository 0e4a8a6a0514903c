<script setup lang="ts">
import { ref } from 'vue';
import { t } from '../i18n';
import { api, user } from '../session';

const members = ref<{ name: string }[]>([]);
const email = ref('');
const invite = () => members.value.push({ name: email.value });
const remove = (name: string) => (members.value = members.value.filter((member) => member.name !== name));

api('/team').then((all) => members.value.unshift(...all));
</script>

<template>
  <h1 v-if="user?.role !== 'admin'">{{ t('errors.forbidden') }}</h1>
  <section v-else>
    <h1>{{ t('team.title') }}</h1>
    <ul class="members">
      <li v-for="{ name } in members" :key="name">
        <span class="name">{{ name }}</span>
        <button :aria-label="t('team.remove', { name })" @click="remove(name)">×</button>
      </li>
    </ul>
    <input v-model="email" :aria-label="t('team.email')" />
    <button id="invite" @click="invite">{{ t('team.invite') }}</button>
  </section>
</template>
