// Describes the control that it is called on, and what its form holds. It runs apart from the page's scripts, and leaves
// those fields in `described`.
function () {
	// A field's name can shadow a property of its form.
	const own = (form, name) => Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, name).get.call(form);
	const clip = (text, limit) => String(text ?? "").slice(0, limit).toWellFormed();
	const labelOf = (field) => {
		const label = field.labels?.[0]?.cloneNode(true);
		label?.querySelectorAll("select, textarea").forEach((inner) => inner.remove());
		return clip(field.ariaLabel || label?.textContent.trim() || field.placeholder || field.name || field.id, 200);
	};
	const describe = (field) => ({
		label: labelOf(field),
		name: clip(field.name, 200),
		type: field.isContentEditable ? "textarea" : clip(field.type, 20),
		autocomplete: clip(field.getAttribute("autocomplete"), 100),
		masked: !["none", undefined, ""].includes(getComputedStyle(field).webkitTextSecurity),
		value: clip(field.selectedOptions ? [...field.selectedOptions].map((option) => option.label).join(", ")
			: field.isContentEditable ? field.innerText : field.value, 20000),
		is_target: field === this,
	});

	const everyField = (root) => [...root.querySelectorAll("*")].flatMap((element) => [
		...(element.matches("input:not([type=hidden]), select, textarea, [contenteditable]") ? [element] : []),
		...(element.shadowRoot ? everyField(element.shadowRoot) : []),
	]);
	// The amounts of money that stand nearest to it.
	const prices = () => {
		const sign = "(?:\\p{Sc}|USD|EUR|GBP|CAD|AUD|CHF|TL|kr|zł)";
		const amount = new RegExp(`${sign}\\s?\\d[\\d.,]{0,20}|\\d[\\d.,]{0,20}\\s?${sign}`, "gu");
		for (let around = this; around; around = around.assignedSlot ?? around.parentElement ?? around.getRootNode().host) {
			const found = clip(around.innerText, 200000).match(amount);
			if (found) return found;
		}
		return [];
	};

	const form = this.form instanceof HTMLFormElement ? this.form : this.closest("form");
	const fields = form ? [...own(form, "elements"), ...everyField(form)] : everyField(document);
	const isSent = (field) => (field.matches("input, select, textarea") || field.isContentEditable) && !field.disabled
		&& !["submit", "button", "reset", "image"].includes(field.type)
		&& (!["checkbox", "radio"].includes(field.type) || field.checked);
	globalThis.described = [...new Set(fields)].filter(isSent);
	return {
		connected: this.isConnected,
		disabled: this.matches(":disabled") || this.readOnly === true,
		origin: location.origin,
		href: this instanceof HTMLAnchorElement && !this.hasAttribute("download") ? this.href : "",
		acts: this.matches("[role=button], [data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-delete]"),
		page: location.href,
		action: !form ? "" : this.hasAttribute("formaction") ? this.formAction : own(form, "action"),
		editable: this.matches(":read-write, select"),
		options: [...(this.options ?? [])].filter((option) => !option.disabled).map((option) => clip(option.label, 200)),
		self: describe(this),
		fields: described.map(describe),
		prices: prices(),
		row: clip(this.closest("li, tr, dialog, [role=row], [role=listitem], [role=dialog], [role=alertdialog]")?.innerText, 2000),
	};
}
