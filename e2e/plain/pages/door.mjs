export class Door {
  constructor(page) {
    this.bell = page.getByTestId('ring');
    this.sound = page.getByRole('status');
  }

  ring() {
    return this.bell.click();
  }
}
