/** The model answered, but gave no verdict. Unlike an outage, this says nothing about the next line. */
export class NoVerdict extends Error {}
