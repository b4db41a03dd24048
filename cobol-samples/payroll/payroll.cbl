       IDENTIFICATION DIVISION.
       PROGRAM-ID. PAYROLL.
      * WEEKLY PAY STUB FOR ONE HOURLY EMPLOYEE.
      * THE TIME CARD IS READ FROM SYSIN. RC 8 = CARD REJECTED.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  TIME-CARD.
           05  TC-EMPLOYEE-NO      PIC 9(6).
           05  TC-NAME             PIC X(20).
           05  TC-HOURS            PIC 99V99.
           05  TC-RATE             PIC 999V99.
           05  TC-FILING-STATUS    PIC X.
               88  TC-SINGLE       VALUE 'S'.
               88  TC-MARRIED      VALUE 'M'.
           05  TC-ALLOWANCES       PIC 9.
       01  WS-PAY                  COMP-3.
           05  WS-REGULAR          PIC S9(7)V99 VALUE 0.
           05  WS-OVERTIME         PIC S9(7)V99 VALUE 0.
           05  WS-GROSS            PIC S9(7)V99 VALUE 0.
           05  WS-TAXABLE          PIC S9(7)V99 VALUE 0.
           05  WS-BRACKET          PIC S9(7)V99 VALUE 0.
           05  WS-INCOME-TAX       PIC S9(7)V99 VALUE 0.
           05  WS-SOCIAL-SEC       PIC S9(7)V99 VALUE 0.
           05  WS-NET              PIC S9(7)V99 VALUE 0.
       01  WS-AMOUNT-OUT           PIC $$$$,$$9.99.
       PROCEDURE DIVISION.
       0000-MAIN.
           ACCEPT TIME-CARD
           EVALUATE TRUE
               WHEN TC-HOURS > 80
                   DISPLAY 'REJECTED ' TC-EMPLOYEE-NO ': OVER 80 HOURS'
                   MOVE 8 TO RETURN-CODE
               WHEN NOT (TC-SINGLE OR TC-MARRIED)
                   DISPLAY 'REJECTED ' TC-EMPLOYEE-NO ': FILING STATUS'
                   MOVE 8 TO RETURN-CODE
               WHEN OTHER
                   PERFORM 1000-GROSS-PAY
                   PERFORM 2000-DEDUCTIONS
                   PERFORM 3000-PRINT-STUB
           END-EVALUATE
           STOP RUN.
       1000-GROSS-PAY.
           IF TC-HOURS > 40
               COMPUTE WS-REGULAR = 40 * TC-RATE
               COMPUTE WS-OVERTIME ROUNDED =
                   (TC-HOURS - 40) * TC-RATE * 1.5
           ELSE
               COMPUTE WS-REGULAR ROUNDED = TC-HOURS * TC-RATE
           END-IF
           ADD WS-REGULAR WS-OVERTIME GIVING WS-GROSS.
       2000-DEDUCTIONS.
           COMPUTE WS-TAXABLE = WS-GROSS - TC-ALLOWANCES * 82.70
           IF TC-MARRIED
               MOVE 1800 TO WS-BRACKET
           ELSE
               MOVE 900 TO WS-BRACKET
           END-IF
           EVALUATE TRUE
               WHEN WS-TAXABLE <= 0
                   MOVE 0 TO WS-INCOME-TAX
               WHEN WS-TAXABLE <= WS-BRACKET
                   COMPUTE WS-INCOME-TAX ROUNDED = WS-TAXABLE * 0.12
               WHEN OTHER
                   COMPUTE WS-INCOME-TAX ROUNDED = WS-BRACKET * 0.12
                       + (WS-TAXABLE - WS-BRACKET) * 0.22
           END-EVALUATE
           COMPUTE WS-SOCIAL-SEC ROUNDED = WS-GROSS * 0.062
           COMPUTE WS-NET = WS-GROSS - WS-INCOME-TAX - WS-SOCIAL-SEC.
       3000-PRINT-STUB.
           DISPLAY 'PAY STUB ' TC-EMPLOYEE-NO ' ' TC-NAME
           MOVE WS-REGULAR TO WS-AMOUNT-OUT
           DISPLAY 'REGULAR         ' WS-AMOUNT-OUT
           IF WS-OVERTIME > 0
               MOVE WS-OVERTIME TO WS-AMOUNT-OUT
               DISPLAY 'OVERTIME        ' WS-AMOUNT-OUT
           END-IF
           MOVE WS-GROSS TO WS-AMOUNT-OUT
           DISPLAY 'GROSS PAY       ' WS-AMOUNT-OUT
           MOVE WS-INCOME-TAX TO WS-AMOUNT-OUT
           DISPLAY 'INCOME TAX      ' WS-AMOUNT-OUT
           MOVE WS-SOCIAL-SEC TO WS-AMOUNT-OUT
           DISPLAY 'SOCIAL SECURITY ' WS-AMOUNT-OUT
           MOVE WS-NET TO WS-AMOUNT-OUT
           DISPLAY 'NET PAY         ' WS-AMOUNT-OUT.
