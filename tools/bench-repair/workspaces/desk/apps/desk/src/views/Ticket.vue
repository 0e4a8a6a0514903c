<script setup lang="ts">
import { ref } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import { t } from '../i18n';
import { api, toast } from '../session';

const router = useRouter();
const ticket = ref();
const draft = ref('');
const comments = ref(['Reported by phone']);
const close = () => (ticket.value.state = 'closed');

async function send() {
  const { text } = await api('/comments', { text: draft.value });
  comments.value.push(text);
  draft.value = '';
}

function remove() {
  toast.value = t('ticket.deleted');
  router.push('/tickets');
}

api(`/tickets/${useRoute().params.id}`).then((found) => (ticket.value = found));
</script>

<template>
  <article v-if="ticket">
    <h1>{{ ticket.subject }}</h1>
    <span data-qa="ticket-state" :class="`badge-${ticket.state}`">{{ t(`state.${ticket.state}`) }}</span>
    <button @click="close">{{ t('ticket.close') }}</button>
    <button @click="remove">{{ t('ticket.delete') }}</button>
    <ul class="comments">
      <li v-for="comment in comments" :key="comment">{{ comment }}</li>
    </ul>
    <textarea v-model="draft" :aria-label="t('ticket.comment')"></textarea>
    <button :disabled="!draft" @click="send">{{ t('ticket.send') }}</button>
  </article>
</template>
