       IDENTIFICATION DIVISION.
       PROGRAM-ID. TELLER.
      * ONE VISIT TO A CASH MACHINE. THE FIRST LINE IS THE CARD.
       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01  CARD.
           05  CD-ACCOUNT          PIC 9(8).
           05  CD-PIN              PIC 9(4).
           05  CD-TYPE             PIC X.
               88  CD-PREMIER      VALUE 'P'.
               88  CD-OTHER-BANK   VALUE 'O'.
           05  CD-BALANCE          PIC S9(5)V99 SIGN LEADING SEPARATE.
       01  WS-PIN                  PIC 9(4).
       01  WS-NEW-PIN              PIC 9(4).
       01  WS-DIGITS REDEFINES WS-NEW-PIN.
           05  WS-DIGIT            PIC X OCCURS 4.
       01  WS-SAME                 PIC 9.
       01  WS-TRIES                PIC 9 VALUE 0.
       01  WS-CHOICE               PIC X VALUE SPACE.
       01  WS-STEPS                PIC 99 VALUE 0.
       01  WS-AMOUNT               PIC 9(4).
       01  WS-BALANCE              PIC S9(7)V99 COMP-3.
       01  WS-FLOOR                PIC S9(5) COMP-3 VALUE 0.
       01  WS-LIMIT                PIC 9(4) VALUE 500.
       01  WS-DRAWN                PIC 9(5) VALUE 0.
       01  WS-WITHDRAWALS          PIC 99 VALUE 0.
       01  WS-FEE                  PIC 99V99.
       01  WS-FIFTIES              PIC 99.
       01  WS-TWENTIES             PIC 99.
       01  WS-REST                 PIC 9(4).
       01  WS-OUT                  PIC *,***,**9.99DB.
       PROCEDURE DIVISION.
       0000-MAIN.
           ACCEPT CARD
           MOVE CD-BALANCE TO WS-BALANCE
           IF CD-PREMIER
               MOVE -250 TO WS-FLOOR
               MOVE 1000 TO WS-LIMIT
           END-IF
           PERFORM 1000-CHECK-PIN
           PERFORM 2000-MENU UNTIL WS-CHOICE = 'X' OR WS-STEPS = 12
           DISPLAY 'TAKE YOUR CARD ****' CD-ACCOUNT (5:4)
           STOP RUN.
       1000-CHECK-PIN.
           DISPLAY 'PIN?'
           ACCEPT WS-PIN
           IF WS-PIN NOT = CD-PIN
               ADD 1 TO WS-TRIES
               IF WS-TRIES = 3
                   DISPLAY 'CARD RETAINED'
                   MOVE 8 TO RETURN-CODE
                   STOP RUN
               END-IF
               DISPLAY 'WRONG PIN'
               GO TO 1000-CHECK-PIN
           END-IF
           MOVE 0 TO WS-TRIES.
       2000-MENU.
           ADD 1 TO WS-STEPS
           DISPLAY 'B BALANCE, D DEPOSIT, W WITHDRAW, P PIN, X EXIT'
           ACCEPT WS-CHOICE
           EVALUATE WS-CHOICE
               WHEN 'B' PERFORM 7000-BALANCE
               WHEN 'D' PERFORM 3000-DEPOSIT
               WHEN 'W' PERFORM 4000-WITHDRAW
               WHEN 'P' PERFORM 6000-CHANGE-PIN
               WHEN 'X' CONTINUE
               WHEN OTHER DISPLAY 'NOT AVAILABLE'
           END-EVALUATE.
       3000-DEPOSIT.
           IF CD-OTHER-BANK
               DISPLAY 'USE YOUR OWN BANK'
           ELSE
               DISPLAY 'AMOUNT TO PAY IN?'
               ACCEPT WS-AMOUNT
               ADD WS-AMOUNT TO WS-BALANCE
               PERFORM 7000-BALANCE
           END-IF.
       4000-WITHDRAW.
           DISPLAY 'AMOUNT?'
           ACCEPT WS-AMOUNT
           MOVE 0 TO WS-FEE
           IF CD-OTHER-BANK
               COMPUTE WS-FEE ROUNDED = 1.50 + WS-AMOUNT * 0.00275
           ELSE
               IF WS-WITHDRAWALS >= 3 AND NOT CD-PREMIER
                   MOVE 0.75 TO WS-FEE
               END-IF
           END-IF
           EVALUATE TRUE
               WHEN FUNCTION MOD (WS-AMOUNT, 10) NOT = 0
               WHEN WS-AMOUNT = 0 OR 10 OR 30
                   DISPLAY 'ONLY 20 AND 50 NOTES'
               WHEN WS-DRAWN + WS-AMOUNT > WS-LIMIT
                   DISPLAY 'OVER DAILY LIMIT'
               WHEN WS-BALANCE - WS-AMOUNT - WS-FEE < WS-FLOOR
                   DISPLAY 'INSUFFICIENT FUNDS'
               WHEN OTHER
                   PERFORM 5000-DISPENSE
           END-EVALUATE.
       5000-DISPENSE.
           DIVIDE WS-AMOUNT BY 50 GIVING WS-FIFTIES REMAINDER WS-REST
           IF WS-REST = 10 OR 30
               SUBTRACT 1 FROM WS-FIFTIES
               ADD 50 TO WS-REST
           END-IF
           DIVIDE WS-REST BY 20 GIVING WS-TWENTIES
           DISPLAY WS-FIFTIES ' X 50, ' WS-TWENTIES ' X 20'
           COMPUTE WS-BALANCE = WS-BALANCE - WS-AMOUNT - WS-FEE
           ADD WS-AMOUNT TO WS-DRAWN
           ADD 1 TO WS-WITHDRAWALS
           PERFORM 7000-BALANCE.
       6000-CHANGE-PIN.
           PERFORM 1000-CHECK-PIN
           DISPLAY 'NEW PIN?'
           ACCEPT WS-NEW-PIN
           MOVE 0 TO WS-SAME
           INSPECT WS-DIGITS TALLYING WS-SAME FOR ALL WS-DIGIT (1)
           IF WS-SAME = 4 OR WS-NEW-PIN = CD-PIN
              OR WS-DIGITS = CD-ACCOUNT (5:4)
               DISPLAY 'PIN REFUSED'
           ELSE
               MOVE WS-NEW-PIN TO CD-PIN
               DISPLAY 'PIN CHANGED'
           END-IF.
       7000-BALANCE.
           MOVE WS-BALANCE TO WS-OUT
           DISPLAY 'BALANCE ' WS-OUT.
