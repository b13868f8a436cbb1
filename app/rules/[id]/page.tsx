import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { RulePage } from '@/components/rules/rule-page';
import { ruleById } from '@/lib/rules/catalogue';

interface Props {
  params: Promise<{ id: string }>;
}

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const rule = ruleById((await params).id);
  return rule ? { title: `${rule.id}: ${rule.title.replaceAll('`', '')}`, description: rule.explanation } : {};
}

export default async function Page({ params }: Props): Promise<ReactNode> {
  const { id } = await params;
  return ruleById(id) ? <RulePage id={id} /> : notFound();
}
