import csv
import random
from pathlib import Path

with Path("questions.csv").open(encoding="utf-8", newline="") as file:
    questions = list(csv.reader(file))

count = int(input("How many questions? "))
score = 0
for question, answer in random.sample(questions, count):
    print(question)
    if input("Your answer: ").strip().lower() == answer:
        print("Right!")
        score += 1
    else:
        print(f"No, it is {answer}.")
print(f"Score:  {score} of {count}")
