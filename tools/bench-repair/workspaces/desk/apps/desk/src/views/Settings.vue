<script setup lang="ts">
import { ref } from 'vue';
import { locale, t } from '../i18n';
import { toast } from '../session';

const digest = ref(false);
const signature = ref('Kind regards');
const save = () => (toast.value = t('settings.saved'));
const reset = () => (signature.value = 'Kind regards');
</script>

<template>
  <section>
    <h1>{{ t('settings.title') }}</h1>
    <label for="language">{{ t('settings.language') }}</label>
    <select id="language" v-model="locale">
      <option value="en">English</option>
      <option value="de">Deutsch</option>
    </select>
    <label for="digest">{{ t('settings.digest') }}</label>
    <input id="digest" v-model="digest" type="checkbox" />
    <label for="signature">{{ t('settings.signature') }}</label>
    <input id="signature" v-model="signature" />
    <p data-qa="preview">{{ signature }}{{ digest ? ' (digest on)' : '' }}</p>
    <button @click="save">{{ t('settings.save') }}</button>
    <button @click="reset">{{ t('settings.reset') }}</button>
  </section>
</template>
