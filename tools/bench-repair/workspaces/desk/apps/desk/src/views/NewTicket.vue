<script setup lang="ts">
import { ref } from 'vue';
import { t } from '../i18n';
import { api, toast } from '../session';

const subject = ref('');
const priority = ref('low');
const reviewed = ref(false);
const error = ref('');

function review() {
  if (!subject.value) return (error.value = t('errors.subject'));
  reviewed.value = true;
}

async function create() {
  try {
    toast.value = t(
      'form.created',
      await api('/tickets', { subject: subject.value, priority: priority.value }),
    );
  } catch {
    toast.value = t('errors.unknown');
  }
}
</script>

<template>
  <section>
    <h1>{{ t('form.title') }}</h1>
    <label for="subject">{{ t('form.subject') }}</label>
    <input id="subject" v-model="subject" />
    <label for="priority">{{ t('form.priority') }}</label>
    <select id="priority" v-model="priority">
      <option value="low">{{ t('form.low') }}</option>
      <option value="high">{{ t('form.high') }}</option>
    </select>
    <p v-if="error" role="alert">{{ error }}</p>
    <button v-if="!reviewed" @click="review">{{ t('form.review') }}</button>
    <button v-else @click="create">{{ t('form.submit') }}</button>
  </section>
</template>
